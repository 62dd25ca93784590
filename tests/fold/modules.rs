//! Templates that have modules.

use super::*;

const WORKER: &str = "Transform: ListExtensions
Modules:
  Worker:
    Parameters:
      Name: {Type: String}
      Timeout: {Type: Number}
      Retention: {Type: Number}
      Team: {Type: String}
      CommonTags: {Default: []}
    Resources:
      Queue:
        Type: AWS::SQS::Queue
        Properties: {QueueName: !Ref Name, VisibilityTimeout: !Ref Timeout, MessageRetentionPeriod: !Ref Retention}
    Outputs:
      Arn: {Value: !GetAtt Queue.Arn}
Resources:
";

/// Four instances. `more` ends each, and may use the words of `NAMES`.
fn workers(more: &str) -> String {
    let instance = "  Job<0>:
    Type: Module::Worker
    Properties:
      Name: <1>
      Timeout: <2>
      Retention: 1209600
      Team: shop
";
    WORKER.to_owned() + &repeated(&format!("{instance}{more}"), &NAMES)
}

#[track_caller]
fn fold_alike(template: &str) -> Run {
    let outcome = fold(template).has(&[&WORKER[..WORKER.len() - "Resources:\n".len()]]);
    Folder::new(&[("old", template), ("new", &outcome.stdout)]).run("diff old new --fail-on difference").succeeds();
    outcome
}

#[test]
fn instances_become_a_family_and_the_module_stays_as_it_is() {
    let template = workers("") + "Outputs:\n  Arn: {Value: !GetAtt JobMail.Arn}\n  Url: {Value: !Ref JobOrdersQueue}\n";
    fold_alike(&template).says(&["a family of 4"]).has(&["!Ref JobOrdersQueue"]);
}

#[test]
fn what_an_instance_says_of_ids_and_of_its_data_is_not_in_a_cell() {
    for attribute in ["    LogicalIds: Old*\n", "    Overrides: {Queue: {DeletionPolicy: Retain}}\n"] {
        let own = format!("  JobMail:\n{attribute}");
        fold_alike(&workers("").replace("  JobMail:\n", &own)).has(&[&own]).says(&["a family of 3"]);
    }
}

#[test]
fn an_instances_suppression_is_not_spread() {
    let own = "  JobMail:\n    # checkov:skip=CKV_AWS_27\n";
    fold_alike(&workers("").replace("  JobMail:\n", own)).has(&[own]).says(&["a family of 3"]);
}

#[test]
fn no_local_is_named_like_a_modules_parameter() {
    let tags = "[{Key: Team, Value: shop}, {Key: Cost, Value: none}]";
    let others = repeated(&format!("  <0>Probe: {{Type: 'Custom::<0>', Properties: {{Tags: {tags}}}}}\n"), &NAMES);
    fold_alike(&(workers("") + &others)).has(&["!Ref ProbeTags"]);
}

#[test]
fn a_modules_file_is_not_rewritten_with_its_template() {
    let module = queues("");
    let template = "Transform: ListExtensions\nModules:\n  Queues:\n    Fn::Transform: {Name: 'AWS::Include', Parameters: \
                    {Location: queues.yaml}}\nResources:\n  Shop: {Type: 'Module::Queues'}\n";
    let folder = Folder::with(template).and("queues.yaml", &module);
    folder.run("fold --write queues.yaml t.yaml").succeeds().says(&["`queues.yaml` is included"]);
    assert_eq!(folder.read("queues.yaml"), module);
}
