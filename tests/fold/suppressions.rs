//! What tells a scanner to leave a finding out holds for the same resources after a fold.

use super::*;

const SKIP: &str = "# checkov:skip=CKV_AWS_27:nothing private";

/// The resources that have `comment` in the expansion, where a scanner will look for it.
fn suppressed(template: &str, comment: &str) -> Vec<String> {
    let expanded = Folder::with(template).run("expand t.yaml").succeeds().stdout;
    let (mut id, mut found) = ("", Vec::new());
    for line in expanded.lines() {
        id = line.strip_prefix("  ").and_then(|key| key.strip_suffix("Queue:")).unwrap_or(id);
        found.extend(line.contains(comment).then(|| id.to_owned()));
    }
    found.sort();
    found
}

/// The queues, with `new` in place of `old` in each one that is named.
fn marked(names: &[&str], old: &str, new: &str) -> String {
    names.iter().fold(queues(""), |mut text, name| {
        let start = text.find(&format!("  {name}Queue:")).unwrap();
        let at = start + text[start..].find(old).unwrap();
        text.replace_range(at..at + old.len(), new);
        text
    })
}

#[test]
fn a_comment_holds_for_just_the_resources_that_had_it() {
    let places = [
        ("Queue:\n", format!("Queue: {SKIP}\n")),
        ("Queue:\n", format!("Queue:\n    # Agreed with security. {}\n", &SKIP[2..])),
        ("1209600\n", format!("1209600 {SKIP}\n")),
        ("Enabled: true\n", format!("Enabled: true\n    {SKIP}\n")),
    ];
    for (old, new) in &places {
        for names in [&["Refunds"][..], &["Mail", "Orders", "Refunds"], &["Invoices", "Mail", "Orders", "Refunds"]] {
            let folded = fold(&marked(names, old, new)).has(&["Map:"]).stdout;
            assert_eq!(suppressed(&folded, "checkov:skip"), names, "{folded}");
        }
    }
}

#[test]
fn a_comment_that_all_have_stays_in_the_family_whatever_is_said_around_it() {
    let template = NAMES.iter().filter_map(|row| row.split(',').next()).fold(queues(""), |text, name| {
        text.replace(&format!("{name}Queue:\n"), &format!("{name}Queue:\n    # {name} are public.\n    {SKIP}\n"))
    });
    let outcome = fold(&template).has(&["        # Mail are public.\n        mail:", &format!("{SKIP}\n    Type:")]);
    assert_eq!(outcome.stdout.matches(SKIP).count(), 1);

    let one_line =
        "  <0>Queue: {Type: 'AWS::SQS::Queue', Properties: {QueueName: <1>, DelaySeconds: 1, FifoQueue: false}}";
    let folded =
        fold(&format!("Resources:\n{}", repeated(&format!("{one_line} {SKIP}\n"), &NAMES))).has(&["Map:"]).stdout;
    assert_eq!(suppressed(&folded, SKIP), ["Invoices", "Mail", "Orders", "Refunds"], "{folded}");
}

#[test]
fn a_comment_above_one_resource_stays_above_just_that_one() {
    for comment in [format!("  {SKIP}\n"), format!("\n{SKIP}\n\n"), "  # trivy:ignore:AVD-AWS-0096\n".into()] {
        let own = format!("{comment}  RefundsQueue:\n");
        fold(&queues("").replace("  RefundsQueue:\n", &own)).has(&[&own]).says(&["a family of 3"]);
    }
}

#[test]
fn a_comment_for_one_line_does_not_move_to_another() {
    let template = marked(&["Orders", "Refunds", "Invoices"], "1209600\n", "1209600 # nosemgrep\n");
    let template = template.trim_end().to_owned() + " # nosemgrep\n";
    fold(&template).has(&[&template[template.find("  MailQueue:").unwrap()..]]).says(&["a family of 3"]);
}

#[test]
fn a_comment_in_a_run_of_items_is_not_lost_because_another_resource_has_it_too() {
    let tag = |number| format!("        - Key: Owner{number}\n          Value: !Sub team-${{AWS::Region}}-{number}\n");
    let tags = format!("{}          {SKIP}\n{}", tag(1), String::from_iter((2..7).map(tag)));
    let other = format!("  MailQueue:\n    {SKIP}\n    Type: AWS::SQS::Queue\n");
    let template = format!(
        "Transform: ListExtensions\nResources:\n  OrdersQueue:\n    Type: AWS::SQS::Queue\n    Properties:\n      Tags:\n{tags}{other}"
    );
    assert_eq!(suppressed(&fold(&template).stdout, SKIP), ["Mail", "Orders"]);
}

#[test]
fn a_loop_with_a_comment_outside_its_entries_stays() {
    let template = format!(
        "Transform: AWS::LanguageExtensions\nResources:\n  Fn::ForEach::Queues:\n    {SKIP}\n    - name\n    - [a, b]\n    \
         - Queue${{name}}: {{Type: 'AWS::SQS::Queue'}}\n"
    );
    assert_eq!(fold(&template).says(&["W9902"]).stdout, template);
}

#[test]
fn metadata_that_only_some_have_is_neither_spread_nor_dropped() {
    let skip = "    Metadata:\n      checkov: {skip: [{id: CKV_AWS_27}]}\n";
    for names in [&["Refunds"][..], &["Mail", "Orders", "Refunds"]] {
        let folded = fold(&marked(names, "Queue:\n", &format!("Queue:\n{skip}"))).has(&["Map:", skip]).stdout;
        assert_eq!(suppressed(&folded, "CKV_AWS_27"), names);
    }
}

#[test]
fn the_note_says_how_to_run_a_scanner_from_now_on() {
    fold(&queues("")).says(&["scanner", "`cfn-lists scan`"]);
    fold(FOLDED_QUEUES).hides("scan");
}
