//! What one comparison may take.

/// For reading both sides and comparing them. A step is about what it takes to visit one value.
pub(crate) const MAX_COMPARISON_STEPS: usize = 24_000_000;
/// The part of those that may go on work which only sharpens the answer, such as trying the cases of conditions.
pub(crate) const MAX_OPTIONAL_STEPS: usize = 8_000_000;
/// What it costs to make a value that is kept, so that the steps bound memory too.
pub(crate) const STEPS_PER_TERM: usize = 8;
/// What it costs to keep one difference, and to show it later.
pub(crate) const STEPS_PER_DIFFERENCE: usize = 400;
/// Bytes of text that count as one value.
pub(crate) const BYTES_PER_TERM: usize = 32;
/// Values that one `Fn::Sub` or `Fn::Join` may repeat. Past that it is compared as it is written.
pub(crate) const MAX_REPEATED_TERMS: usize = 32_000;

/// Comparisons in conditions whose cases are tried for one value. Past that, values stay different.
pub(crate) const MAX_ASSUMPTIONS: usize = 10;
/// Conditions inside one another that are followed when a case is tried.
pub(crate) const MAX_NESTED_CONDITIONS: usize = 50;
/// Of the stack that a chain of conditions is read on: how much must be left, and how much is then added.
pub(crate) const CONDITION_STACK_BYTES: (usize, usize) = (1 << 20, 8 << 20);

/// What a step of the core's evaluator costs, and what a value of a template that it reads does.
pub(crate) const STEPS_PER_CORE_STEP: usize = 2;
pub(crate) const STEPS_PER_CORE_NODE: usize = 4;
/// The most subnets that CloudFormation's `Fn::Cidr` gives.
pub(crate) const MAX_CIDR_COUNT: usize = 256;

/// What it costs to set the core up for one collection or computed name of a `Fn::ForEach`.
pub(crate) const STEPS_PER_KNOWN_VALUE: usize = 100;
/// The nested stacks of one template that are followed. CloudFormation takes 2,500 resources in all of them together.
pub(crate) const MAX_NESTED_STACKS: usize = 2_500;
pub(crate) const MAX_NESTED_DEPTH: usize = 20;
/// Names in one list of a report for people.
pub(crate) const MAX_LISTED_NAMES: usize = 10;
/// Pairs of an old and a new item of one list whose likeness is weighed. Past that, items that differ go by their place.
pub(crate) const MAX_WEIGHED_PAIRS: usize = 10_000;
/// What GitHub takes in one comment.
pub(crate) const MAX_COMMENT_CHARS: usize = 65_536;
/// Renamed members past which the advice for a family is one flat list, and not one `Fn::If` inside another.
pub(crate) const MAX_NESTED_CHOICES: usize = 4;
/// What it costs to find a nested stack's templates and start on them, however small they are.
pub(crate) const STEPS_PER_CHILD: usize = 8_000;
/// What it costs to look for one byte of a NoEcho value in a report, most of it in memory.
pub(crate) const STEPS_PER_SECRET_BYTE: usize = 16;
/// Comparisons that only serve to name the values with which something is at risk. Past that it is reported without them.
pub(crate) const MAX_NAMING_TRIALS: usize = 64;
/// The `AllowedValues` of a list that are tried in every selection and order: 4 give 65 lists.
pub(crate) const MAX_ARRANGED_ITEMS: usize = 4;
