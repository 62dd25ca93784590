//! The CLI as a process.
#![cfg(feature = "cli")]

mod bundle;
mod checking;
mod commands;
#[path = "../common/mod.rs"]
mod common;
mod files;
mod findings;
mod includes;
mod lint;
mod messages;
mod output;
mod parameters;
mod paths;
mod samconfig;
mod scan;
mod secrets;
mod server;
mod stand_ins;
mod suppressions;

use common::{Folder, Run};

/// Nothing in it is ours.
const PLAIN: &str = "Resources:\n  Topic:\n    Type: AWS::SNS::Topic\n";

/// One queue for each item of `Names`.
const QUEUES: &str = "\
Transform: ListExtensions
Parameters:
  Names: {Type: CommaDelimitedList, Default: orders}
  Stage: {Type: String, Default: dev, AllowedValues: [dev, prod]}
Resources:
  Queue:
    Map: {name: !Ref Names}
    Type: AWS::SQS::Queue
";
