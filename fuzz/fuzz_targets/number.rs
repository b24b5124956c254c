//! Any text is a number that reads back from its digits, or an error that points into the text.
#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| {
    match grundy::parse_number(text) {
        Ok(number) if number.to_f64().value().is_finite() => {
            assert_eq!(grundy::parse_number(&number.to_string()).ok(), Some(number));
        }
        Ok(_) => {}
        Err(error) => assert!(error.place().is_none_or(|(text, span)| text.get(span).is_some())),
    }
});
