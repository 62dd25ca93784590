//! `--format markdown`

use super::buckets;
use crate::Folder;

/// The lines that are outside code blocks, as CommonMark finds those.
fn prose(comment: &str) -> Vec<&str> {
    let mut fence = None;
    let lines = comment.split(['\n', '\r']).filter(|line| {
        let ticks = line.trim_start().chars().take_while(|character| *character == '`').count();
        let was_open = fence.is_some();
        fence = match fence {
            Some(length) if ticks >= length && line.trim().len() == ticks => None,
            None if ticks >= 3 => Some(ticks),
            same => same,
        };
        !was_open && fence.is_none() && !line.is_empty()
    });
    let lines = lines.collect();
    assert_eq!(fence, None, "a code block is left open");
    lines
}

#[test]
fn the_verdict_comes_first_then_what_is_destroyed_then_the_rest_folded() {
    let project = Folder::committed(&[("t.yaml", &buckets("a, b"))]);
    project.write("t.yaml", buckets("a, c"));
    let run = project.diff("--base HEAD t.yaml -p Stage=dev --fail-on stateful --format markdown");
    let expected = "### Fails `--fail-on stateful`. Resources: 1 added, 1 removed.

```diff
t.yaml: BucketB: removed
```

**Destroyed or at risk**

```diff
== t.yaml
- BucketB (AWS::S3::Bucket): removed
      stateful: its DeletionPolicy is Delete
```

<details><summary>The rest</summary>

```diff
== t.yaml
+ BucketC (AWS::S3::Bucket): added
```

</details>
";
    assert_eq!((run.code, run.stdout.as_str()), (3, expected));
}

#[test]
fn a_template_s_text_stays_text() {
    let topic = |text: &str| {
        let text = serde_json::to_string(text).unwrap();
        format!(
            "Resources: {{{text}: {{Type: {text}}}, Topic: {{Type: AWS::SNS::Topic, Properties: {{{text}: {text}}}}}}}"
        )
    };
    let text = "x\n```\r</details> ```` @team <img src=x> [a](b) | # \u{1b}[31m";
    let project = Folder::committed(&[("<b>`@team`.yaml", &topic(text))]);
    project.write("<b>`@team`.yaml", topic("plain"));
    let run = project.diff("--base HEAD <b>`@team`.yaml --fail-on change --format markdown");
    run.assert(3, &["</details> ```` @team <img src=x>"]);
    assert!(!run.stdout.contains('\u{1b}'));
    let ours = ["**Destroyed or at risk**", "<details><summary>The rest</summary>", "</details>"];
    assert_eq!(prose(&run.stdout)[1..], ours, "{}", run.stdout);
}

#[test]
fn a_long_report_fits_a_comment_and_keeps_what_is_destroyed() {
    let topics = |value: &str| {
        let properties = |n| format!("{{DisplayName: {value}{n}, KmsMasterKeyId: {value}}}");
        String::from_iter(
            (0..400).map(|n| format!("\n  Topic{n}: {{Type: AWS::SNS::Topic, Properties: {}}}", properties(n))),
        )
    };
    let old = format!("Resources:{}\n  Zone: {{Type: AWS::S3::Bucket}}", topics(&"é".repeat(90)));
    let project = Folder::new(&[("old.yaml", &old), ("new.yaml", &format!("Resources:{}", topics("b")))]);
    let run = project.diff("old.yaml new.yaml --format markdown");
    run.assert(0, &["- Zone (AWS::S3::Bucket): removed", "~ Topic399 ", "more lines do not fit"]);
    assert!((60_000..=65_536).contains(&run.stdout.len()), "{}", run.stdout.len());
    assert_eq!(prose(&run.stdout).last(), Some(&"</details>"));
}

#[test]
fn no_changes_is_said_with_the_proof() {
    let project = Folder::new(&[("t.yaml", &buckets("a"))]);
    let run = project.diff("t.yaml t.yaml --format markdown");
    assert!(
        run.stdout.starts_with("### No changes.\n") && run.stdout.contains("equivalent for every value"),
        "{}",
        run.stdout
    );
}

#[test]
fn the_headline_does_not_hide_an_export_that_goes() {
    let old = "Resources: {}\nOutputs: {Name: {Value: a, Export: {Name: shared}}}";
    let run =
        Folder::new(&[("old.yaml", old), ("new.yaml", "Resources: {}")]).diff("old.yaml new.yaml --format markdown");
    run.assert(0, &["### Destructive. Resources: no difference found. Outputs: 1 removed. Exports: 1 removed.\n"]);
}
