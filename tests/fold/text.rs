//! The text around a fold, and the comments and anchors in it.

use super::*;

#[test]
fn line_ends_and_encodings_stay() {
    let utf16 =
        |text: &str, unit: fn(u16) -> [u8; 2]| format!("\u{feff}{text}").encode_utf16().flat_map(unit).collect();
    type Encoder<'a> = &'a dyn Fn(&str) -> Vec<u8>;
    let encodings: [Encoder; 4] = [
        &|text| text.replace('\n', "\r\n").into(),
        &|text| format!("\u{feff}{text}").into(),
        &|text| utf16(text, u16::to_le_bytes),
        &|text| utf16(&text.replace('\n', "\r\n"), u16::to_be_bytes),
    ];
    for encode in encodings {
        let folder = Folder::with(encode(&format!("# é\n{}", queues(""))));
        let expected = encode(&format!("# é\n{FOLDED_QUEUES}"));
        assert_eq!(folder.command("fold t.yaml").output().unwrap().stdout, expected);
        folder.run("fold --write t.yaml").succeeds();
        assert_eq!(std::fs::read(folder.path("t.yaml")).unwrap(), expected);
    }
    assert_eq!(fold(queues("").trim_end()).stdout, FOLDED_QUEUES.trim_end());
}

#[test]
fn new_text_follows_the_indentation() {
    assert_eq!(fold(&queues("").replace("  ", "    ")).stdout, FOLDED_QUEUES.replace("  ", "    "));
}

#[test]
fn a_file_without_short_tags_gets_none() {
    let template = queues("").replace("!Sub ", "\n        Fn::Sub: ");
    fold(&template).has(&["{'Fn::GetAtt': queue.VisibilityTimeout}"]).lacks("!");
}

#[test]
fn json_stays_json() {
    let json = Folder::with(queues("")).run("expand t.yaml --format json").succeeds().stdout.replace("  ", "\t");
    let outcome = fold(&json).has(&["\n\t\t\t\t\t\"orders\": {\"VisibilityTimeout\": 30},\n"]);
    let folded: serde_json::Value = serde_json::from_str(&outcome.stdout).unwrap();
    assert_eq!(folded["Resources"]["Queues"]["MapOptions"]["LogicalId"]["Fn::Sub"], "${queue::Id}Queue");
}

#[test]
fn a_comment_goes_to_its_row_unless_it_is_about_all() {
    let template = queues("      # Every queue says this.\n      FifoQueue: false\n")
        .replace("  OrdersQueue:", "  # The shop's queues\n  OrdersQueue:")
        .replace("InvoicesQueue:", "InvoicesQueue: # legal")
        .replace("Timeout: 900", "Timeout: 900 # the bank is slow");
    let outcome = fold(&template).has(&[
        "  # The shop's queues\n  Queues:\n",
        "        refunds: {VisibilityTimeout: 900} # the bank is slow\n        # legal\n        invoices:",
        "      # Every queue says this.\n      FifoQueue",
    ]);
    assert_eq!(outcome.stdout.matches('#').count(), 4);
}

#[test]
fn a_paragraph_stays_together() {
    let template = NAMES.iter().filter_map(|row| row.split(',').next()).fold(queues(""), |text, name| {
        text.replace(&format!("  {name}Queue:"), &format!("  # {name} are kept\n  # for a while.\n  {name}Queue:"))
    });
    fold(&template).has(&["  Queues:\n    Map:", "        # Orders are kept\n        # for a while.\n        orders:"]);
}

#[test]
fn an_entry_with_a_scanners_comment_or_an_anchor_of_its_own_stays() {
    for marked in ["  MailQueue:\n    # checkov:skip=CKV_AWS_27\n", "  MailQueue: &mail\n"] {
        let outcome = fold(&queues("").replace("  MailQueue:\n", marked));
        outcome.has(&[marked]).says(&["a family of 3"]);
    }
}

#[test]
fn an_alias_that_all_have_stays_an_alias() {
    let template = format!("Metadata:\n  Tags: &tags [{{Key: a, Value: b}}]\n{}", queues("      Tags: *tags\n"));
    fold(&template).has(&["Map:", "      Tags: *tags\n"]);
}

#[test]
fn an_include_stays_an_include_and_its_names_are_respected() {
    let include = "  Fn::Transform: {Name: AWS::Include, Parameters: {Location: more.yaml}}\n";
    let more = b"Queues: {Type: 'AWS::SNS::Topic', DependsOn: MailQueue}";
    let folder = Folder::with(queues("") + include).and("more.yaml", more);
    folder.run("fold t.yaml").succeeds().has(&[include, "Map:"]).lacks("  Queues:").lacks("AWS::SNS::Topic");
}

#[test]
fn a_comment_on_a_line_that_all_have_stays_on_that_line() {
    let template = queues("")
        .replace("60\n      MessageRetentionPeriod: 1209600", "60\n      MessageRetentionPeriod: 1209600 # 14 days");
    assert_eq!(fold(&template).stdout, FOLDED_QUEUES.replace("1209600", "1209600 # 14 days"));
}

#[test]
fn a_banner_stays_where_it_is() {
    let topic = "  MailTopic: {Type: 'AWS::SNS::Topic'}\n";
    let template = queues("").replace("  MailQueue:", "  # ---- Mail ----\n  MailQueue:") + topic;
    assert_eq!(fold(&template).stdout, format!("{FOLDED_QUEUES}  # ---- Mail ----\n{topic}"));
}

#[test]
fn in_two_dimensions_a_comment_goes_to_the_one_that_it_varies_with() {
    let alarm = "  Db<0><1>Alarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      Namespace: AWS/RDS
      AlarmDescription: Instance <0>
      Threshold: <2>
";
    let rows =
        ["A,CPU,80", "B,CPU,80", "A,Memory,64000000 # 64 MB", "B,Memory,64000000 # 64 MB", "A,Swap,1", "B,Swap,1"];
    fold(&format!("Resources:\n{}", repeated(alarm, &rows)))
        .has(&[": [A, B]\n", "Memory: {Threshold: 64000000} # 64 MB\n"]);
}

#[test]
fn an_entry_with_a_commented_out_line_of_its_own_stays() {
    let lines = ["      # DelaySeconds: 0\n", "#      DelaySeconds: 0\n", "      # Tags:\n      #   - Key: a\n"];
    for line in lines {
        for (before, after) in [("Timeout: 45\n", ""), ("-mail\n", ""), ("", "      VisibilityTimeout: 45\n")] {
            let template = queues("").replace(&format!("{before}{after}"), &format!("{before}{line}{after}"));
            let mail = &template[template.find("  MailQueue:").unwrap()..];
            fold(&template).has(&[mail]).says(&["a family of 3"]);
        }
        fold(&queues(&format!("{line}      FifoQueue: false\n"))).has(&[line]).says(&["a family of 4"]);
    }
}

#[test]
fn an_entry_stays_if_its_comment_is_on_a_line_that_its_row_would_lack() {
    let on_name = queues("").replace("-mail\n", "-mail # do not rename\n");
    let on_shared = queues("").replace(
        "45\n      MessageRetentionPeriod: 1209600",
        "45\n      MessageRetentionPeriod: 1209600 # mail needs it",
    );
    for template in [on_name, on_shared, queues("") + "      # more to come\n"] {
        fold(&template).has(&[&template[template.find("  MailQueue:").unwrap()..]]).says(&["a family of 3"]);
    }
}

#[test]
fn a_comment_at_the_top_of_an_entry_goes_to_its_row() {
    let template = queues("").replace("  MailQueue:\n", "  MailQueue:\n    # Legal reads this one.\n");
    assert_eq!(
        fold(&template).stdout,
        FOLDED_QUEUES.replace("        mail:", "        # Legal reads this one.\n        mail:")
    );
}

#[test]
fn a_comment_stays_beside_its_own_cell() {
    let template = queues("      DelaySeconds: <2>\n      FifoQueue: false\n      MaximumMessageSize: 2048\n");
    for cell in ["VisibilityTimeout: 45", "DelaySeconds: 45"] {
        let commented = format!("{cell} # measured\n");
        fold(&template.replace(&format!("{cell}\n"), &commented)).has(&["        mail:\n", &commented]);
    }
}
