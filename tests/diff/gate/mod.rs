//! `cfn-lists diff` as the gate of a pull request, in real Git repositories.

mod base;
mod environments;
mod levels;
mod markdown;
mod nested;
mod notes;
mod other_values;
mod property;
mod unread;
mod wording;

/// A bucket for each of `names`.
fn buckets(names: &str) -> String {
    format!(
        "Transform: ListExtensions
Parameters: {{Stage: {{Type: String, Default: dev}}}}
Resources:
  Bucket: {{Map: {{n: [{names}]}}, Type: AWS::S3::Bucket, Properties: {{BucketName: !Sub '${{Stage}}-${{n}}'}}}}
"
    )
}

/// A topic for each item of the parameter `Names`.
const TOPICS: &str = "Transform: ListExtensions
Parameters: {Names: {Type: CommaDelimitedList, Default: z}}
Resources:
  Topic: {Map: {n: !Ref Names}, Type: AWS::SNS::Topic, Properties: {TopicName: !Ref n}}
";
