//! Runs every `console` block of the README, the manual and `tests/cases` through bash.
//!
//! A line `$ COMMAND` is followed by what it prints on stdout and stderr together. There, `...` on
//! a line of its own stands for any lines, `[..]` for any text within a line, and a last line
//! `[exit N]` for a status other than 0. The commands of one page share a scratch folder, which
//! starts with a copy of `examples`.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use libtest_mimic::{Arguments, Failed, Trial};

fn main() {
    let package = Path::new(env!("CARGO_MANIFEST_DIR"));
    let root = package.join("../..");
    let pages = [files(&package.join("tests/cases")), files(&root.join("docs")), files(&root)].concat();
    let trials = pages.into_iter().filter(|page| page.extension() == Some("md".as_ref())).map(|page| {
        let name = page.strip_prefix(&root).or(page.strip_prefix(package)).unwrap().display().to_string();
        let examples = root.join("examples");
        Trial::test(name, move || run_page(&page, &examples))
    });
    libtest_mimic::run(&Arguments::from_args(), trials.collect()).exit();
}

fn files(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten();
    entries.map(|entry| entry.unwrap().path()).filter(|path| path.is_file()).collect()
}

fn run_page(page: &Path, examples: &Path) -> Result<(), Failed> {
    let scratch = tempfile::tempdir()?;
    fs::create_dir(scratch.path().join("examples"))?;
    for example in files(examples) {
        fs::copy(&example, scratch.path().join("examples").join(example.file_name().unwrap()))?;
    }
    let text = fs::read_to_string(page)?;
    let mut faults = Vec::new();
    for (command, wanted) in transcripts(&text) {
        let printed = run(command, scratch.path());
        if !lines_match(&wanted, &printed.trim_end().lines().collect::<Vec<_>>()) {
            faults.push(format!("$ {command}\n{printed}\n-- wanted --\n{}\n", wanted.join("\n")));
        }
    }
    if faults.is_empty() { Ok(()) } else { Err(faults.join("\n").into()) }
}

fn transcripts(page: &str) -> Vec<(&str, Vec<&str>)> {
    let mut found: Vec<(&str, Vec<&str>)> = Vec::new();
    let mut inside = false;
    for line in page.lines() {
        if line == "```" || line == "```console" {
            inside = line == "```console";
        } else if inside {
            match line.strip_prefix("$ ") {
                Some(command) => found.push((command, Vec::new())),
                None => found.last_mut().expect("a block starts with a command").1.push(line),
            }
        }
    }
    for (_, wanted) in &mut found {
        while wanted.pop_if(|line| line.is_empty()).is_some() {}
    }
    found
}

fn run(command: &str, folder: &Path) -> String {
    let binaries = Path::new(env!("CARGO_BIN_EXE_grundy")).parent().unwrap();
    let output = Command::new("bash")
        .args(["-c", &format!("exec 2>&1; {command}")])
        .env("PATH", format!("{}:{}", binaries.display(), std::env::var("PATH").unwrap_or_default()))
        .env_remove("CLICOLOR_FORCE")
        .current_dir(folder)
        .stdin(Stdio::null())
        .output()
        .expect("bash runs");
    let printed = String::from_utf8_lossy(&output.stdout);
    match output.status.code() {
        Some(0) => printed.into_owned(),
        code => format!("{}\n[exit {}]", printed.trim_end(), code.unwrap_or(-1))
            .trim_start_matches('\n')
            .to_owned(),
    }
}

fn lines_match(wanted: &[&str], printed: &[&str]) -> bool {
    match (wanted, printed) {
        ([], _) => printed.is_empty(),
        // A wildcard never hides a failure.
        (["..."], [.., last]) if last.starts_with("[exit ") => false,
        (["...", rest @ ..], _) => (0..=printed.len()).any(|skipped| lines_match(rest, &printed[skipped..])),
        ([line, rest @ ..], [got, more @ ..]) => {
            line_matches(line.trim_end(), got.trim_end()) && lines_match(rest, more)
        }
        (_, []) => false,
    }
}

fn line_matches(wanted: &str, printed: &str) -> bool {
    let Some((start, rest)) = wanted.split_once("[..]") else {
        return wanted == printed;
    };
    printed.strip_prefix(start).is_some_and(|tail| {
        (0..=tail.len()).filter_map(|skipped| tail.get(skipped..)).any(|tail| line_matches(rest, tail))
    })
}
