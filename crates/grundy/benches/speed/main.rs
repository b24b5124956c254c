//! Each fast path beside its plain twin. `cargo bench -- NAME` runs one group.

fn main() {
    divan::main();
}
