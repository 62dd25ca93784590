//! What must hold for any input.

use cfn_lists::{Diagnostic, Inputs, Template, expand};

pub fn inputs() -> Inputs {
    Inputs::default().region("eu-west-1").account("111122223333")
}

/// Nothing that a terminal would act on, besides the ends of lines.
pub fn check_printable(text: &str) {
    assert!(!text.contains(|c: char| c.is_control() && c != '\n'), "a raw control character in {text:?}");
}

pub fn check_diagnostic(diagnostic: &Diagnostic) {
    assert!(!diagnostic.cause().is_empty());
    check_printable(&diagnostic.to_string());
}

/// What we write, in either format, reads back as the same template.
pub fn check_round_trip(template: &Template) {
    // Aliases can make text that is too long to read again, and slow to write.
    const MOST_BYTES: usize = 50_000;
    let json = template.to_json();
    if json.len() > MOST_BYTES {
        return;
    }
    let yaml = template.to_yaml();
    for (text, again) in [(&json, Template::from_json(&json)), (&yaml, Template::from_yaml(&yaml))] {
        check_printable(text);
        let again = again.unwrap_or_else(|error| panic!("{error}\nin what we wrote:\n{text}"));
        assert_eq!(again.to_json(), json, "read back from:\n{text}");
    }
}

/// Expansion either explains itself or gives a template that a second expansion leaves as it is.
pub fn check_expansion(template: &Template, inputs: &Inputs) {
    match expand(template, inputs) {
        Err(diagnostics) => {
            assert!(!diagnostics.is_empty());
            diagnostics.iter().for_each(check_diagnostic);
        }
        Ok(once) => {
            once.warnings().iter().for_each(check_diagnostic);
            let json = once.template().to_json();
            let twice = expand(once.template(), inputs).unwrap_or_else(|errors| panic!("{}\nin {json}", errors[0]));
            assert_eq!(twice.template().to_json(), json, "a second expansion changed the template");
        }
    }
}
