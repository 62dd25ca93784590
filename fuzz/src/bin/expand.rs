//! The whole expansion. A template gives its own parameter values in `Case.parameters`, as the test cases do.
#![no_main]

use cfn_lists::{Inputs, Template};
use cfn_lists_fuzz::{check_expansion, inputs};
use libfuzzer_sys::Corpus;
use serde_json::Value;

libfuzzer_sys::fuzz_target!(|text: &str| -> Corpus {
    let Ok(template) = Template::from_yaml(text) else { return Corpus::Reject };
    check_expansion(&template, &case_inputs(&template));
    Corpus::Keep
});

fn case_inputs(template: &Template) -> Inputs {
    let root: Value = serde_json::from_str(&template.to_json()).unwrap_or_default();
    let parameters = root["Case"]["parameters"].as_object().into_iter().flatten();
    parameters.fold(inputs(), |inputs, (name, value)| match value {
        Value::String(text) => inputs.parameter(name, text),
        other => inputs.parameter(name, &other.to_string()),
    })
}
