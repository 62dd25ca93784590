//! The YAML and JSON readers, and the writers.
#![no_main]

use cfn_lists::Template;
use cfn_lists_fuzz::{check_diagnostic, check_round_trip};

libfuzzer_sys::fuzz_target!(|text: &str| {
    for read in [Template::from_yaml(text), Template::from_json(text)] {
        match read {
            Ok(template) => check_round_trip(&template),
            Err(diagnostic) => check_diagnostic(&diagnostic),
        }
    }
});
