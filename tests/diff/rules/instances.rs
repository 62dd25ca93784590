//! The changes within an instance of a module stand together.

use serde_json::json;

use crate::{edit, replaced, run};

const SHOP: &str = "
Transform: ListExtensions
Modules:
  Worker:
    Resources:
      Jobs: {Type: AWS::SQS::Queue, Properties: {DelaySeconds: 1}}
      News: {Type: AWS::SNS::Topic, Properties: {DisplayName: news1}}
Resources:
  Orders: {Type: Module::Worker}
  Refunds: {Type: Module::Worker}
  Zone: {Type: AWS::SNS::Topic, Properties: {DisplayName: zone1}}
";

#[test]
fn each_instance_is_a_group_after_the_template_s_own_resources() {
    let text = run(SHOP, &replaced(SHOP, "1}", "2}"), &[]).succeeds().stdout;
    let outline = text.lines().filter(|line| !line.is_empty() && !line.starts_with("    "));
    let outline = Vec::from_iter(outline.map(|line| line.split(" (AWS").next().unwrap()));
    let expected = [
        "Resources",
        "  ~ Zone",
        "Instance Orders (Module::Worker)",
        "  ~ OrdersJobs",
        "  ~ OrdersNews",
        "Instance Refunds (Module::Worker)",
        "  ~ RefundsJobs",
        "  ~ RefundsNews",
        "Resources: 5 changed.",
    ];
    assert_eq!(outline, expected);
}

#[test]
fn what_is_removed_is_in_the_instance_that_had_it() {
    let report = edit(SHOP, "  Refunds: {Type: Module::Worker}\n", "");
    assert_eq!(report["resources"][0]["id"], "RefundsJobs");
    assert_eq!(report["resources"][0]["instance"], json!({"path": ["Refunds"], "module": "Worker"}));
}
