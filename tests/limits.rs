//! What is past a limit is refused, with its place; what CloudFormation could deploy is not. The benchmarks have the timings.

use cfn_lists::{Inputs, Template, expand};
use serde_json::Value;

const TOPIC: &str = "  Topic: {Type: AWS::SNS::Topic}\n";

fn run(source: &str) -> Result<Value, String> {
    let template = if source.starts_with('{') { Template::from_json(source) } else { Template::from_yaml(source) };
    match expand(&template.map_err(|error| error.to_string())?, &Inputs::default()) {
        Ok(expansion) => Ok(serde_json::from_str(&expansion.template().to_json()).unwrap()),
        Err(errors) => Err(errors.iter().map(|error| format!("{error}\n")).collect()),
    }
}

/// The error must name one of `places`, and be short enough to read.
#[track_caller]
fn assert_refused(source: &str, places: &[&str]) {
    let Err(message) = run(source) else { panic!("it was accepted") };
    assert!(places.iter().any(|place| message.contains(place)), "none of {places:?} is in: {message:.500}");
    assert!(message.len() < 20_000, "the error has {} bytes: {message:.500}", message.len());
}

fn probe(value: &str) -> String {
    format!("Resources:\n  Probe:\n    Type: Custom::Probe\n    Properties:\n      Items: {value}\n")
}

fn json_probe(value: &str) -> String {
    format!(r#"{{"Resources":{{"Probe":{{"Type":"Custom::Probe","Properties":{{"Items":{value}}}}}}}}}"#)
}

fn items(output: &Value) -> &Value {
    &output["Resources"]["Probe"]["Properties"]["Items"]
}

fn nested(open: &str, close: &str, levels: usize) -> String {
    format!("{}1{}", open.repeat(levels), close.repeat(levels))
}

/// `first`, then `links` entries that each use the one before: as declared in that order, and in reverse.
fn chains(first: &str, links: usize, link: impl Fn(usize, usize) -> String) -> [String; 2] {
    let lines: Vec<_> =
        (0..=links).map(|n| format!("  {}\n", if n == 0 { first.into() } else { link(n, n - 1) })).collect();
    [lines.concat(), lines.into_iter().rev().collect()]
}

fn local_chains(links: usize) -> [String; 2] {
    chains("L0: end", links, |this, before| format!("L{this}: !Ref L{before}"))
        .map(|locals| format!("Locals:\n{locals}{}", probe(&format!("!Ref L{links}"))))
}

fn family_chains(links: usize, first_items: &str) -> [String; 2] {
    let family = |n: usize, items: &str| format!("F{n}x: {{Map: {{x: {items}}}, Type: AWS::SQS::Queue}}");
    chains(&family(0, first_items), links, |this, before| family(this, &format!("!Ref F{before}x")))
        .map(|families| format!("{}{families}", probe(&format!("!Ref F{links}x"))))
}

fn condition_chains(links: usize, user: &str) -> [String; 2] {
    chains("C0: !Equals [a, a]", links, |this, before| format!("C{this}: !Not [!Condition C{before}]"))
        .map(|conditions| format!("Conditions:\n{conditions}{}", probe(user)))
}

/// Sixty locals that each hold the one before twice, at each `@`.
fn doubling_locals(first: &str, double: &str, user: &str) -> String {
    let link = |this, before| format!("L{this}: {}", double.replace('@', &format!("L{before}")));
    let [locals, _] = chains(&format!("L0: {first}"), 60, link);
    format!("Locals:\n{locals}{}", probe(user))
}

#[test]
fn deep_nesting_is_refused() {
    for levels in [101, 100_000] {
        for (open, close) in [("[", "]"), (r#"{"a":"#, "}"), (r#"{"Fn::Concat":["#, "]}")] {
            let value = nested(open, close, levels);
            assert_refused(&json_probe(&value), &["Resources.Probe"]);
            assert_refused(&probe(&value), &["Resources.Probe"]);
        }
    }
}

#[test]
fn nesting_of_100_levels_is_accepted() {
    // The template, `Resources`, `Probe` and `Properties` are four.
    let value = nested("[", "]", 96);
    for source in [probe(&value), json_probe(&value)] {
        assert_eq!(items(&run(&source).unwrap()).to_string(), value);
    }
}

#[test]
fn nesting_that_locals_build_up_is_refused() {
    let link = |this, before| format!("L{this}: {}", nested("{a: ", "}", 50).replace('1', &format!("!Ref L{before}")));
    for locals in chains("L0: end", 150, link) {
        assert_refused(&format!("Locals:\n{locals}{}", probe("!Ref L150")), &["Locals.L", "Resources.Probe"]);
    }
}

#[test]
fn holes_nested_deep_in_a_name_are_refused() {
    let name = nested("${Queue.", "}", 50_000);
    let source = format!("{}  Queue: {{Map: {{x: [a]}}, Type: AWS::SQS::Queue}}\n", probe(&format!("!Sub '{name}'")));
    assert_refused(&source, &["Resources.Probe"]);
}

#[test]
fn an_alias_bomb_is_refused() {
    let link = |this, before| format!("A{this}: &a{this} [{}]", vec![format!("*a{before}"); 10].join(", "));
    let [anchors, _] = chains("A0: &a0 [text]", 12, link);
    assert_refused(&format!("Metadata:\n{anchors}Resources:\n{TOPIC}"), &["Metadata.A"]);
}

#[test]
fn aliases_of_long_text_are_refused() {
    let aliases = vec!["*long"; 5_000].join(", ");
    let source = format!("Metadata: {{Long: &long {}}}\n{}", "x".repeat(500_000), probe(&format!("[{aliases}]")));
    assert_refused(&source, &["Resources.Probe"]);
}

#[test]
fn doubling_locals_are_refused() {
    for (first, double) in [
        ("[a]", "{Fn::Concat: [!Ref @, !Ref @]}"),
        ("a", "{Left: !Ref @, Right: !Ref @}"),
        ("a", "!Sub '${@}${@}'"),
        ("!Ref AWS::StackName", "!Sub '${@}${@}'"),
        ("a", "!Join ['', [!Ref @, !Ref @]]"),
        ("[a]", "!If [Live, !Ref @, !Ref @]"),
    ] {
        let conditions = "Conditions: {Live: !Equals [!Ref AWS::StackName, a]}\n";
        let source = format!("{conditions}{}", doubling_locals(first, double, "[!Ref L60]"));
        assert_refused(&source, &["Locals.L", "Resources.Probe"]);
    }
}

#[test]
fn doubling_text_is_refused_where_only_its_value_is_needed() {
    let source = doubling_locals("a", "!Join ['', [!Ref @, !Ref @]]", "!If [!Equals [!Ref L60, a], 1, 2]");
    assert_refused(&source, &["Locals.L", "Resources.Probe"]);
}

#[test]
fn conditions_that_each_use_the_one_before_twice_are_accepted() {
    let link = |this, before| format!("C{this}: !And [!Condition C{before}, !Condition C{before}]");
    for conditions in chains("C0: !Equals [a, a]", 100, link) {
        let source = format!("Conditions:\n{conditions}{}", probe("{Fn::Map: [kept, {x: [a]}, {Where: C100}]}"));
        assert_eq!(items(&run(&source).unwrap())[0], "kept");
    }
}

#[test]
fn huge_products_are_refused() {
    let loops = "[{a: !Ref N}, {b: !Ref N}, {c: !Ref N}, {d: !Ref N}]";
    let locals = "Locals: {N: {Fn::Range: 1000}}\n";
    for map in [
        format!("[!Ref a, {loops}]"),
        format!("[!Ref AWS::NoValue, {loops}]"),
        format!("[a, {}, {{e: []}}]]", loops.trim_end_matches(']')),
        "[{Fn::Map: [{Fn::Map: [[], {c: !Ref N}]}, {b: !Ref N}]}, {a: !Ref N}]".into(),
    ] {
        assert_refused(&format!("{locals}{}", probe(&format!("{{Fn::Map: {map}}}"))), &["Resources.Probe"]);
    }
    let family =
        format!("Queue: {{Map: {loops}, MapOptions: {{Key: !Sub '${{a}}x${{b}}x${{c}}x${{d}}'}}, Type: A::B::C}}");
    assert_refused(&format!("{locals}Resources:\n  {family}\n"), &["Resources"]);
}

#[test]
fn huge_counts_are_refused() {
    for value in [
        "{Fn::Take: [99999999999, !GetAZs '']}",
        "{Fn::Map: [{Block: !Ref x}, {x: !Cidr [10.0.0.0/8, 99999999999, 8]}]}",
        "{Fn::Range: 99999999999999999999999999}",
    ] {
        assert_refused(&probe(value), &["Resources.Probe"]);
    }
}

#[test]
fn a_limit_is_reported_even_where_it_is_switched_off() {
    let source =
        format!("Conditions: {{Never: !Equals [a, b]}}\n{}", probe("!If [Never, {Fn::Range: 99999999999}, []]"));
    assert_refused(&source, &["Resources.Probe"]);
}

#[test]
fn long_chains_of_locals_are_refused() {
    for source in local_chains(12_000) {
        assert_refused(&source, &["Locals.L"]);
    }
}

#[test]
fn long_chains_of_families_are_refused() {
    // With no members, the quota of resources is not what stops it.
    for source in family_chains(12_000, "[]") {
        assert_refused(&source, &["Resources.F"]);
    }
}

#[test]
fn long_chains_of_conditions_are_refused() {
    for source in condition_chains(12_000, "{Fn::Map: [kept, {x: [a]}, {Where: C12000}]}") {
        assert_refused(&source, &["Conditions.C"]);
    }
}

#[test]
fn a_long_chain_of_conditions_that_we_need_not_decide_is_unchanged() {
    for source in condition_chains(12_000, "!If [C12000, a, b]") {
        assert_eq!(run(&source).unwrap()["Conditions"].as_object().unwrap().len(), 12_001);
    }
}

#[test]
fn chains_of_200_are_accepted() {
    for source in local_chains(200) {
        assert_eq!(items(&run(&source).unwrap()), "end");
    }
    for source in family_chains(200, "[a]") {
        assert_eq!(items(&run(&source).unwrap())[0]["Ref"], "F200xA");
    }
    for source in condition_chains(200, "{Fn::Map: [kept, {x: [a]}, {Where: C200}]}") {
        assert_eq!(items(&run(&source).unwrap())[0], "kept");
    }
}

#[test]
fn input_over_8_mib_is_refused_and_8_mib_is_not() {
    for source in [probe("kept"), json_probe("\"kept\"")] {
        let padded = format!("{source}{}", " ".repeat((8 << 20) - source.len()));
        assert_eq!(items(&run(&padded).unwrap()), "kept");
        assert_refused(&format!("{padded} "), &["8 MiB"]);
    }
}

#[test]
fn the_output_may_have_exactly_1_000_000_bytes() {
    let with_text = |bytes| json_probe(&format!(r#"{{"Fn::Concat":[["é\n{}"]]}}"#, "x".repeat(bytes)));
    let room = 1_000_000 - json_probe(r#"["é\n"]"#).len();
    assert_eq!(run(&with_text(room)).unwrap().to_string().len(), 1_000_000);
    assert_refused(&with_text(room + 1), &["1,000,000", "1000000"]);
}

#[test]
fn a_template_at_every_quota_is_accepted() {
    let source = "
Parameters: {Stage: {Type: String}}
Conditions:
  Is: {Map: {i: {Fn::Range: 200}}, Fn::Equals: [!Ref Stage, !Ref i]}
Resources:
  Queue: {Map: {i: {Fn::Range: 250}}, Type: AWS::SQS::Queue}
  Alarm:
    Map: {queue: !Ref Queue}
    Type: Custom::Probe
    Properties:
      Others: {Fn::Take: [100, !GetAtt Queue.*.Arn]}
      Name: !Sub ${Stage}-${queue.QueueName}
Outputs:
  Url: {Map: {i: {Fn::Range: 200}}, Condition: Is.$i, Value: !Ref Queue.$i, Export: {Name: !Sub 'url-${i}'}}
";
    let output = run(source).unwrap();
    assert_eq!(output["Resources"].as_object().unwrap().len(), 500);
    assert_eq!(output["Outputs"].as_object().unwrap().len(), 200);
    assert!(output.to_string().len() > 800_000);
}

#[test]
fn a_megabyte_of_the_smallest_values_is_accepted() {
    let zeros = vec!["0"; 499_000].join(",");
    assert_eq!(items(&run(&json_probe(&format!("[{zeros}]"))).unwrap()).as_array().unwrap().len(), 499_000);
}

#[test]
fn long_mapped_and_spliced_lists_are_accepted() {
    let mapped = run(&probe("{Fn::Map: [!Sub 'item-${i}', {i: {Fn::Range: 30000}}]}")).unwrap();
    assert_eq!(items(&mapped)[29_999], "item-29999");
    let spliced = run(&probe(&format!("[{}]", vec!["{Fn::Range: 2}"; 15_000].join(", ")))).unwrap();
    assert_eq!(items(&spliced).as_array().unwrap().len(), 30_000);
}

#[test]
fn a_formula_is_limited_in_length_and_nesting() {
    let calculated = |formula: &str| json_probe(&format!(r#"{{"Fn::Calc":"{formula}"}}"#));
    assert_eq!(*items(&run(&calculated(&nested("(", ")", 100))).unwrap()), 1);
    assert_eq!(*items(&run(&calculated(&nested("1+", "", 4_999))).unwrap()), 5_000);
    for formula in [nested("(", ")", 101), nested("-", "", 101), nested("max(", ")", 101), nested("1+", "", 5_000)] {
        assert_refused(&calculated(&formula), &["Items.Fn::Calc"]);
    }
}

#[test]
fn values_that_double_are_refused_in_each_function_that_looks_inside_them() {
    for user in ["{Fn::Distinct: [!Ref L60]}", "{Fn::DeepMerge: [!Ref L60, !Ref L60]}", "{Fn::Entries: !Ref L60}"] {
        assert_refused(&doubling_locals("{a: 1}", "{a: !Ref @, b: !Ref @}", user), &["Items", "Locals"]);
    }
    for user in ["{Fn::OmitEmpty: !Ref L60}", "{Fn::OmitEmpty: {a: !Ref L60}}", "{Fn::Entries: {a: !Ref L60}}"] {
        let template = doubling_locals("!Ref AWS::NoValue", "!If [C, !Ref @, !Ref @]", user);
        assert_refused(&format!("Conditions: {{C: !Equals [a, a]}}\n{template}"), &["Items", "Locals"]);
    }
}

/// Modules `M0` to `M<links>`, each with the `resources` in which `@` is the one before, and an instance of the last.
fn module_chain(links: usize, first: &str, resources: &str) -> String {
    let link =
        |this, before| format!("M{this}: {{Resources: {}}}", resources.replace('@', &format!("Module::M{before}")));
    let [modules, _] = chains(&format!("M0: {first}"), links, link);
    format!("Modules:\n{modules}Resources:\n{TOPIC}  Top: {{Type: Module::M{links}}}\n")
}

#[test]
fn instances_share_the_one_budget() {
    let twice = "{A: {Type: '@'}, B: {Type: '@'}}";
    for first in ["{}", "{Resources: {Q: {Type: AWS::SQS::Queue}}}"] {
        assert_refused(&module_chain(60, first, twice), &["Modules.M"]);
    }
    assert_refused(&module_chain(5_000, "{}", "{A: {Type: '@'}}"), &["Modules.M"]);
    let eight_levels = run(&module_chain(8, "{Resources: {Q: {Type: AWS::SQS::Queue}}}", twice)).unwrap();
    assert_eq!(eight_levels["Resources"].as_object().unwrap().len(), 1 + 256);
    assert_refused(&module_chain(9, "{Resources: {Q: {Type: AWS::SQS::Queue}}}", twice), &["513 resources"]);
    assert_refused(
        &module_chain(
            2,
            "{Resources: {Q: {Type: AWS::SQS::Queue}}}",
            &format!("{{{}: {{Type: '@'}}}}", "A".repeat(130)),
        ),
        &["255"],
    );
}
