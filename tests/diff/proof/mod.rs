//! `diff` as a proof of a rewrite, and what it says beside the changes.

mod budget;
mod equivalence;
mod nested;
mod property;
mod silences;
mod values;
