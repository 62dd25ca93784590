//! What the benchmarks in Rust share.

use cfn_lists::{Inputs, Template};

/// The work that is measured: JSON text in, JSON text out.
pub fn expand(text: &str) -> String {
    let template = Template::from_json(text).expect("a workload is JSON");
    cfn_lists::expand(&template, &Inputs::default()).expect("a workload expands").template().to_json()
}

/// The arguments, less the one that `cargo bench` adds.
pub fn arguments() -> Vec<String> {
    std::env::args().skip(1).filter(|argument| argument != "--bench").collect()
}
