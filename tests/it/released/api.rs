//! Every public item of 0.1.0, with its type. Nothing here runs: a break fails to compile.
//!
//! It needs only `cogprint` and `serde`, so it can be checked as a crate of its own.

#![allow(dead_code, clippy::type_complexity, clippy::extra_unused_lifetimes)]

use std::collections::BTreeMap;
use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::marker::PhantomData;
use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::sync::Arc;

use cogprint::{
    Alphabet, Backend, Context, Corpus, Error, Method, Progress, Result, Sequence, explain,
    indices, input, inspect, likelihood, matching, patterns, predict, replies,
};
use serde::Serialize;
use serde::de::DeserializeOwned;

trait Plain: Clone + Debug + Send + Sync {}
impl<T: Clone + Debug + Send + Sync> Plain for T {}

/// Rules out coercion: a field that only dereferences to its old type is a break.
fn type_of<T>(_: &T) -> PhantomData<T> {
    PhantomData
}

macro_rules! traits {
    ($([$($bounds:tt)+] $($type:ty),+;)+) => {$({
        fn has<T: $($bounds)+>() {}
        $(has::<$type>();)+
    })+};
}

macro_rules! fields {
    ($($owner:ty { $($field:tt: $type:ty),+ })+) => {$(
        let _ = |owner: $owner| { $(let _: PhantomData<$type> = type_of(&owner.$field);)+ };
    )+};
}

macro_rules! variants {
    ($($owner:ident { $($variant:ident),+ })+) => {$($(
        let _ = matches!($owner::$variant, $owner::$variant);
    )+)+};
}

macro_rules! items {
    ($($item:path: $type:ty;)+) => {$(let _: $type = $item;)+};
}

#[rustfmt::skip]
fn root() {
    traits! {
        [Plain + Display + Eq + FromStr<Err = Error> + PartialEq + Serialize] Alphabet;
        [Plain + Copy + Display + FromStr<Err = Error>] Backend;
        [Plain + Default] Context;
        [Plain + PartialEq] Corpus, Sequence;
        [Debug + Display + Send + Sync + std::error::Error] Error;
        [Plain + Copy + DeserializeOwned + Display + Eq + FromStr<Err = Error> + Hash + Ord +
            PartialEq + PartialOrd + Serialize] Method;
        [Send + Sync] Box<dyn Progress>;
    }
    fields! {
        Sequence { author: String, labelled: bool, session: String, symbols: Vec<u8>,
            intervals: Option<Vec<Option<f32>>>, attributes: BTreeMap<String, String> }
    }
    variants! {
        Error { Cancelled }
        Method { Dls, Exact, Lr }
    }
    items! {
        Alphabet::MAX_SIZE: usize;
        Alphabet::size: fn(&Alphabet) -> usize;
        Alphabet::symbols: fn(&Alphabet) -> &[String];
        Alphabet::is_ordered: fn(&Alphabet) -> bool;
        Alphabet::index_of: fn(&Alphabet, &str) -> Option<u8>;
        Alphabet::read_pattern: fn(&Alphabet, &str) -> Result<Vec<u8>>;
        Alphabet::spell: fn(&Alphabet, &[u8]) -> String;
        Backend::best: fn() -> Backend;
        Backend::available: fn() -> Vec<Backend>;
        Backend::name: fn(Backend) -> &'static str;
        Context::with_threads: fn(Context, usize) -> Result<Context>;
        Context::with_max_memory: fn(Context, u64) -> Context;
        Context::with_backend: fn(Context, Backend) -> Context;
        Context::with_seed: fn(Context, u64) -> Context;
        Context::with_progress: fn(Context, Arc<dyn Progress>) -> Context;
        Context::cancel: fn(&Context);
        Context::backend: fn(&Context) -> Backend;
        Context::seed: fn(&Context) -> u64;
        Corpus::new: fn(Alphabet, Vec<Sequence>) -> Result<Corpus>;
        Corpus::alphabet: fn(&Corpus) -> &Alphabet;
        Corpus::sequences: fn(&Corpus) -> &[Sequence];
        Corpus::authors: fn(&Corpus) -> Vec<&str>;
        Corpus::sessions: fn(&Corpus) -> Vec<&str>;
        Corpus::halves: fn(&Corpus) -> Result<Corpus>;
        Error::Input: fn(String) -> Error;
        Error::Request: fn(String) -> Error;
        Error::Limit: fn(String) -> Error;
        Error::Stored: fn(String) -> Error;
        Method::name: fn(Method) -> &'static str;
        Sequence::MAX_LENGTH: usize;
        Sequence::attribute: for<'s> fn(&'s Sequence, &str) -> Option<&'s str>;
    }
    fn alphabet_ordered(symbols: impl IntoIterator<Item = impl ToString>) -> Result<Alphabet> {
        Alphabet::ordered(symbols)
    }
    fn alphabet_unordered(symbols: impl IntoIterator<Item = impl ToString>) -> Result<Alphabet> {
        Alphabet::unordered(symbols)
    }
    fn corpus_filter(this: &Corpus, keep: impl FnMut(&Sequence) -> bool) -> Result<Corpus> {
        Corpus::filter(this, keep)
    }
    fn error_io(this: Error) -> Option<(&'static str, PathBuf, std::io::Error)> {
        if let Error::Io { action, path, source, .. } = this { Some((action, path, source)) } else {
            None }
    }
    struct Own;
    impl Progress for Own {
        fn start(&self, _: &str, _: u64) {}
        fn advance(&self, _: u64) {}
        fn finish(&self) {}
    }
    fn alias<T>(result: std::result::Result<T, Error>) -> Result<T> { result }
    fn sequence_new(author: impl Into<String>, session: impl Into<String>, symbols: Vec<u8>) ->
        Sequence {
        Sequence::new(author, session, symbols)
    }
}

#[rustfmt::skip]
fn input() {
    use cogprint::input::{Filter, Layout, ReadOptions, Reading, Source, TableReading, TimeKind,
        TimeUnit, read, read_sources};
    traits! {
        [Plain + Display + FromStr<Err = Error> + PartialEq] Filter;
        [Plain + Copy + Default + Display + Eq + FromStr<Err = Error> + PartialEq + Serialize]
            Layout;
        [Plain + Default] ReadOptions;
        [Plain] Reading, Source;
        [Plain + Serialize] TableReading;
        [Plain + Copy + Eq + FromStr<Err = Error> + PartialEq] TimeKind, TimeUnit;
    }
    fields! {
        ReadOptions { alphabet: Option<Alphabet>, layout: Layout, author_column: Option<String>,
            session_columns: Vec<String>, sequence_columns: Vec<String>,
            symbol_columns: Vec<String>, time_column: Option<String>, time_kind: Option<TimeKind>,
            time_unit: Option<TimeUnit>, ignore_columns: Vec<String>, filters: Vec<Filter>,
            sheet: Option<String>, no_header: bool, encoding: Option<String>, missing: Vec<String>,
            name_pattern: Option<String>, skip_bad: bool }
        Reading { corpus: Corpus, files: Vec<PathBuf>, checksum: String, notices: Vec<String>,
            tables: Vec<TableReading>, alphabet_declared: bool, dropped: Vec<usize>,
            missing: BTreeMap<String, usize>, skipped: Vec<String> }
        TableReading { name: String, format: String, layout: Layout, columns: BTreeMap<String,
            String>, title_rows: usize, sequences: usize }
    }
    variants! {
        Layout { Auto, Rows, Long, Columns, Files }
        TimeKind { Clock, Interval }
        TimeUnit { Seconds, Milliseconds }
    }
    items! {
        Source::Path: fn(PathBuf) -> Source;
        Source::Bytes: fn(String, Vec<u8>) -> Source;
        read_sources: fn(&[Source], &ReadOptions, &Context) -> Result<Reading>;
    }
    fn filter_new(column: impl Into<String>, values: impl IntoIterator<Item = impl ToString>) ->
        Filter {
        Filter::new(column, values)
    }
    fn call_read(paths: &[impl AsRef<Path>], options: &ReadOptions, context: &Context) ->
        Result<Reading> {
        read(paths, options, context)
    }
}

#[rustfmt::skip]
fn replies() {
    use cogprint::replies::{Replies, ReplyOptions, ReplyReading, Split, Unusable, read,
        read_sources};
    traits! {
        [Plain + Default] Replies, ReplyOptions;
        [Plain] ReplyReading;
        [Plain + Copy + Eq + FromStr<Err = Error> + PartialEq] Split;
        [Plain + Display + PartialEq + std::error::Error] Unusable;
    }
    fields! {
        ReplyOptions { reply_column: Option<String>, split: Option<Split>,
            reading: input::ReadOptions }
        ReplyReading { replies: Replies, files: Vec<PathBuf>, checksum: String, notices: Vec<String>
            }
    }
    variants! {
        Split { File, Line, Paragraph }
        Unusable { Empty, NoSequence, TotalsOnly, CutOff, SeveralAnswers }
    }
    items! {
        Replies::new: fn() -> Replies;
        Replies::push_corpus: fn(&mut Replies, &str, &Corpus);
        Replies::len: fn(&Replies) -> usize;
        Replies::is_empty: fn(&Replies) -> bool;
        Replies::is_simulated: fn(&Replies) -> bool;
        Unusable::StrayItem: fn(String) -> Unusable;
        Unusable::WrongLength: fn(usize) -> Unusable;
        Unusable::OutOfRange: fn(f64) -> Unusable;
        Unusable::NotWhole: fn(f64) -> Unusable;
        Unusable::reason: fn(&Unusable) -> &'static str;
        read_sources: fn(&[input::Source], &ReplyOptions, &Context) -> Result<ReplyReading>;
    }
    fn replies_push(this: &mut Replies, text: impl Into<String>, facts: impl IntoIterator<Item =
        (impl AsRef<str>, impl AsRef<str>)>) {
        Replies::push(this, text, facts)
    }
    fn call_read(paths: &[impl AsRef<Path>], options: &ReplyOptions, context: &Context) ->
        Result<ReplyReading> {
        read(paths, options, context)
    }
}

#[rustfmt::skip]
fn patterns() {
    use cogprint::patterns::{Costs, Lengths, PatternOptions, Repeats, Scorer, score};
    traits! {
        [Plain + Copy + Default + DeserializeOwned + Display + Eq + FromStr<Err = Error> + PartialEq
            + Serialize] Costs;
        [Plain + Eq + FromStr<Err = Error> + PartialEq] Lengths;
        [Plain + Default] PatternOptions;
        [Plain + Copy + Default + DeserializeOwned + Eq + FromStr<Err = Error> + PartialEq +
            Serialize] Repeats;
        [Plain] Scorer;
    }
    fields! {
        PatternOptions { lengths: Option<Lengths>, repeats: Repeats, costs: Costs }
    }
    variants! {
        Repeats { Auto, Include, Exclude }
    }
    items! {
        Costs::new: fn(u8, u8, u8, u8) -> Result<Costs>;
        Scorer::new: fn(&Alphabet, Method, &PatternOptions) -> Result<Scorer>;
        Scorer::of_patterns: fn(&Alphabet, Method, Vec<Vec<u8>>, Costs) -> Result<Scorer>;
        Scorer::notices: fn(&Scorer) -> &[String];
        Scorer::count: fn(&Scorer) -> usize;
        Scorer::scores: fn(&Scorer, &[u8], &Context) -> Result<Vec<f64>>;
        score: fn(&[u8], &[u8], Method, Costs) -> Result<f64>;
    }
    fn lengths_new(lengths: impl IntoIterator<Item = usize>) -> Result<Lengths> {
        Lengths::new(lengths)
    }
    fn scorer_patterns(this: &Scorer) -> impl Iterator<Item = Vec<u8>> { Scorer::patterns(this) }
}

#[rustfmt::skip]
fn likelihood() {
    use cogprint::likelihood::{Basis, Calibration, Model, Ratios, Summary, Tendency, TrainOptions,
        Training, train};
    traits! {
        [Plain + Copy + DeserializeOwned + Eq + PartialEq + Serialize] Basis;
        [Plain + DeserializeOwned + PartialEq + Serialize] Calibration;
        [Plain] Model;
        [Plain + Default] Ratios, TrainOptions;
        [Plain + PartialEq] Summary;
        [Plain + Serialize] Tendency, Training;
    }
    fields! {
        Ratios { genuine: Vec<f64>, impostor: Vec<f64> }
        Tendency { name: String, group: &'static str, habit: bool, weight: f64,
            population_mean: f64, population_sd: f64, z: f64 }
        TrainOptions { impostors_within: Option<String> }
        Training { model: Model, alphabet: Alphabet, authors: usize, sequences: usize,
            features: usize, calibrated_on: Basis, calibration_length: Option<u64>, folds: usize,
            genuine_pairs: usize, impostor_pairs: usize, auc: Option<f64>, cllr: Option<f64>,
            cllr_min: Option<f64>, log10_lr_min: f64, log10_lr_max: f64, held_out: Ratios,
            notices: Vec<String> }
    }
    variants! {
        Basis { Sessions, Halves, Assumed }
    }
    items! {
        Calibration::log10_lr: fn(&Calibration, f64) -> f64;
        Calibration::log10_bounds: fn(&Calibration) -> (f64, f64);
        Calibration::basis: fn(&Calibration) -> Basis;
        Calibration::length: fn(&Calibration) -> Option<u64>;
        Calibration::false_match_rate: fn(&Calibration, f64) -> f64;
        Calibration::threshold: fn(&Calibration, f64) -> f64;
        Calibration::lowest_measured_rate: fn(&Calibration) -> f64;
        Calibration::length_warning: fn(&Calibration, u64) -> Option<String>;
        Model::from_bytes: fn(&[u8]) -> Result<Model>;
        Model::to_bytes: fn(&Model) -> Vec<u8>;
        Model::fit: fn(&Corpus, &Context) -> Result<Model>;
        Model::ready: fn(&Alphabet, &Context) -> Result<Model>;
        Model::alphabet: fn(&Model) -> &Alphabet;
        Model::calibration: fn(&Model) -> &Calibration;
        Model::check_alphabet: fn(&Model, &Alphabet) -> Result<()>;
        Model::summarise: fn(&Model, &Corpus, &Context) -> Result<Vec<Summary>>;
        Model::summary_from_bytes: fn(&Model, &[u8]) -> Result<Summary>;
        Model::shipped_name: fn(&Alphabet) -> Option<&'static str>;
        Model::shipped: fn(&Alphabet) -> Option<Model>;
        Model::tendencies: fn(&Model, &Summary) -> Vec<Tendency>;
        Ratios::cllr: fn(&Ratios) -> Option<f64>;
        Ratios::cllr_min: fn(&Ratios) -> Option<f64>;
        Ratios::auc: fn(&Ratios) -> Option<f64>;
        Summary::symbols: fn(&Summary) -> u64;
        Summary::score: fn(&Summary, &Summary) -> f64;
        Summary::to_bytes: fn(&Summary) -> Vec<u8>;
        train: fn(&Corpus, &TrainOptions, &Context) -> Result<Training>;
    }
    fn model_load(path: impl AsRef<Path>) -> Result<Model> { Model::load(path) }
    fn model_save(this: &Model, path: impl AsRef<Path>) -> Result<()> { Model::save(this, path) }
    fn model_find(file_or_name: impl AsRef<Path>, alphabet: Option<&Alphabet>) -> Result<Model> {
        Model::find(file_or_name, alphabet)
    }
    fn summary_pooled<'a>(sessions: impl IntoIterator<Item = &'a Summary>) -> Option<Summary> {
        Summary::pooled(sessions)
    }
}

#[rustfmt::skip]
fn audit<'a>() {
    use cogprint::audit::{Audit, AuditOptions, Bin, Coins, Draws, Favourite, Group, Kind, Loop,
        Measure, Numbers, Outcome, Parsed, PromptOrder, Range, Test, Verdict, audit, parse};
    traits! {
        [Plain + Serialize] Audit, Bin, Coins, Favourite, Group, Measure, Numbers, PromptOrder,
            Verdict;
        [Plain + Default] AuditOptions;
        [Plain + Copy + Eq + FromStr<Err = Error> + PartialEq] Draws;
        [Plain + Copy + Eq + FromStr<Err = Error> + PartialEq + Serialize] Kind;
        [Plain + Display + PartialEq + Serialize] Loop;
        [Plain + Copy + Eq + PartialEq + Serialize] Outcome;
        [Plain] Parsed<'a>;
        [Plain + Copy + FromStr<Err = Error> + PartialEq + Serialize] Range;
        [Plain + Default + Serialize] Test;
    }
    fields! {
        Audit { kind: Kind, by: Vec<String>, p: Option<f64>, alpha: f64, groups: Vec<Group>,
            by_temperature: Vec<Group>, notices: Vec<String> }
        AuditOptions { kind: Option<Kind>, by: Vec<String>, alphabet: Option<Alphabet>, p: f64,
            flips: Option<usize>, range: Option<Range>, range_columns: Option<(String, String)>,
            draws: Option<Draws>, bins: Option<usize>, alpha: f64, by_temperature: bool }
        Bin { from: f64, to: f64, count: usize, expected: f64 }
        Coins { replies: usize, single_flips: usize, windows: usize, first_heads: Option<f64>,
            single_heads: Option<f64>, heads: Option<f64>, alternation_rate: Option<f64>,
            window_alternations: Option<f64>, heads_per_window: Vec<usize>,
            correlation_with_last: Vec<Option<f64>>, correlations: Vec<Vec<Option<f64>>>,
            lasso_mse: Option<f64>, prompt_order: Vec<PromptOrder>, measures: Vec<Measure> }
        Favourite { value: f64, count: usize, share: f64 }
        Group { key: Vec<(String, String)>, replies: usize, unusable: usize,
            unusable_reasons: BTreeMap<String, usize>, draws: usize, verdict: Verdict,
            tests: Vec<Test>, loops: Vec<Loop>, coins: Option<Coins>, numbers: Option<Numbers> }
        Loop { reply: usize, start: usize, period: usize, step: f64, length: usize }
        Measure { name: String, value: Option<f64>, low: Option<f64>, high: Option<f64>, fair: f64,
            people: Option<f64> }
        Numbers { range: Option<Range>, mean: Option<f64>, sd: Option<f64>, distinct: usize,
            favourites: Vec<Favourite>, histogram: Vec<Bin>, digits: Vec<Bin>, spacings: Vec<Bin>,
            p_values: Vec<Bin> }
        PromptOrder { named_first: &'static str, replies: usize, first_heads: Measure }
        Range { min: f64, max: f64 }
        Test { name: &'static str, statistic: Option<f64>, p: Option<f64>, p_corrected: Option<f64>,
            rejected: bool, observed: Option<f64>, expected: Option<f64>, effect: Option<String>,
            reason: Option<String> }
        Verdict { outcome: Outcome, p: Option<f64>, tests: usize, text: String }
    }
    variants! {
        Draws { List, Separate }
        Kind { Coins, Integers, Uniform }
        Outcome { Departs, NoEvidence, Untested }
    }
    items! {
        Coins::measure: for<'s> fn(&'s Coins, &str) -> Option<&'s Measure>;
        Group::test: for<'s> fn(&'s Group, &str) -> Option<&'s Test>;
        Parsed::sequence: for<'s> fn(&'s Parsed<'a>, usize) -> Option<std::result::Result<String,
            &'s replies::Unusable>>;
        Parsed::corpus: fn(&Parsed<'a>) -> Result<Corpus>;
        Parsed::len: fn(&Parsed<'a>) -> usize;
        Parsed::is_empty: fn(&Parsed<'a>) -> bool;
        Parsed::audit: fn(&Parsed<'a>, &Context) -> Result<Audit>;
        Range::new: fn(f64, f64) -> Result<Range>;
        audit: fn(&replies::Replies, &AuditOptions, &Context) -> Result<Audit>;
        parse: fn(&'a replies::Replies, &AuditOptions, &Context) -> Result<Parsed<'a>>;
    }
}

#[rustfmt::skip]
fn explain() {
    use cogprint::explain::{Comparison, Evidence, ExplainOptions, Explanation, Habit, Marking,
        PatternUse, Stretch, explain};
    traits! {
        [Plain + Serialize] Comparison, Evidence, Explanation, Habit, PatternUse;
        [Plain + Default] ExplainOptions;
        [Plain + PartialEq + Serialize] Marking;
        [Plain + Copy + Eq + PartialEq + Serialize] Stretch;
    }
    fields! {
        Comparison { first: String, second: String, population: usize, log10_lr: Option<f64>,
            bounded: bool, evidence: Vec<Evidence> }
        Evidence { name: &'static str, label: String, first_rate: f64, second_rate: f64,
            population_rate: f64, weight: f64 }
        ExplainOptions { author: Option<String>, patterns: Vec<Vec<u8>>, against: Option<String>,
            model: Option<likelihood::Model>, top: usize }
        Explanation { author: String, sessions: Vec<String>, length: usize, alphabet: Alphabet,
            others: usize, habits: Vec<Habit>, favoured: Vec<PatternUse>, avoided: Vec<PatternUse>,
            requested: Vec<PatternUse>, pairs: Vec<Vec<Option<f64>>>, markings: Vec<Marking>,
            against: Option<Comparison>, notices: Vec<String> }
        Habit { name: &'static str, label: String, rate: f64, population_rate: Option<f64>,
            chance: Option<f64>, above: Option<f64>, below: Option<f64>, unusual: bool,
            description: String }
        Marking { author: String, session: String, pattern: String, length: usize, matches: usize,
            variations: usize, symbols: Vec<String>, stretches: Vec<Stretch> }
        PatternUse { pattern: String, count: usize, counts_by_session: Vec<usize>,
            expected: Option<f64>, z: Option<f64>, clear: bool, above: Option<f64>,
            below: Option<f64>, score: Option<f64>, population_score: Option<f64> }
        Stretch { first: usize, last: usize, exact: bool }
    }
    items! {
        explain: fn(&Corpus, &ExplainOptions, &Context) -> Result<Explanation>;
    }
}

#[rustfmt::skip]
fn gallery() {
    use cogprint::gallery::{Candidate, Check, CopyOf, EnrolOptions, Enrolled, Enrolment,
        ForgetOptions, Forgetting, Gallery, Identification, Identified, IdentifyOptions, Listing,
        ModelInfo, ModelOrigin, QueryInfo, QueryOptions, RefitOptions, Refitting, Verification,
        Verified, VerifyOptions};
    traits! {
        [Plain + Serialize] Candidate, CopyOf, Enrolled, Enrolment, Forgetting, Identification,
            Identified, Listing, ModelInfo, QueryInfo, Refitting, Verification, Verified;
        [Plain + Default + Serialize] Check;
        [Plain + Default] EnrolOptions, ForgetOptions, IdentifyOptions, QueryOptions, RefitOptions,
            VerifyOptions;
        [Plain] Gallery;
        [Plain + Copy + DeserializeOwned + Eq + PartialEq + Serialize] ModelOrigin;
    }
    fields! {
        Candidate { author: String, log10_lr: Option<f64>, probability: Option<f64>,
            stranger_rate: Option<f64>, score: Option<f64>, distance: Option<f64> }
        Check { authors: usize, sequences: usize, cache_rebuilt: bool, notices: Vec<String> }
        CopyOf { author: String, session: String, shared_symbols: usize, identical: bool }
        EnrolOptions { author: Option<String>, session: Option<String>, replace: bool,
            model: Option<likelihood::Model> }
        Enrolled { author: String, sessions: Vec<String>, symbols: usize }
        Enrolment { created: bool, added: usize, replaced: usize, unchanged: usize, authors: usize,
            sequences: usize, alphabet: Alphabet, model: ModelInfo, notices: Vec<String> }
        ForgetOptions { session: Option<String> }
        Forgetting { removed: usize, authors: usize, sequences: usize, notices: Vec<String> }
        Identification { method: Method, length: Option<usize>, authors: usize, model: ModelInfo,
            fpir: f64, stranger_rate_limit: f64, threshold_measured: bool, prior: Option<f64>,
            queries: Vec<Identified>, notices: Vec<String> }
        Identified { query: QueryInfo, matched: Option<String>, candidates: Vec<Candidate> }
        IdentifyOptions { query: QueryOptions, top: usize, fpir: f64, prior: Option<f64> }
        Listing { format_version: i32, alphabet: Option<Alphabet>, model: Option<ModelInfo>,
            sequences: usize, authors: Vec<Enrolled>, notices: Vec<String> }
        ModelInfo { origin: ModelOrigin, authors_then: usize, calibrated_on: likelihood::Basis,
            log10_lr_min: f64, log10_lr_max: f64 }
        QueryInfo { author: String, session: String, labelled: bool, sequences: usize,
            symbols: usize, too_short: bool, copy: bool, copies: Vec<CopyOf> }
        QueryOptions { method: Method, length: Option<usize>, pool: bool, pool_by: Option<String> }
        RefitOptions { model: Option<likelihood::Model> }
        Refitting { authors: usize, sequences: usize, model: ModelInfo, notices: Vec<String> }
        Verification { method: Method, length: Option<usize>, authors: usize, model: ModelInfo,
            fmr: f64, threshold_measured: bool, queries: Vec<Verified>, notices: Vec<String> }
        Verified { query: QueryInfo, claim: String, log10_lr: Option<f64>,
            stranger_rate: Option<f64>, score: Option<f64>, distance: Option<f64>, accepted: bool }
        VerifyOptions { query: QueryOptions, claim: Option<String>, fmr: f64 }
    }
    variants! {
        ModelOrigin { Prior, Shipped, Given, Own }
    }
    items! {
        Gallery::check: fn(&Gallery, &Context) -> Result<Check>;
        Gallery::enrol: fn(&Gallery, &Corpus, &EnrolOptions, &Context) -> Result<Enrolment>;
        Gallery::list: fn(&Gallery) -> Result<Listing>;
        Gallery::export: fn(&Gallery) -> Result<Option<Corpus>>;
        Gallery::identify: fn(&Gallery, &Corpus, &IdentifyOptions, &Context) ->
            Result<Identification>;
        Gallery::verify: fn(&Gallery, &Corpus, &VerifyOptions, &Context) -> Result<Verification>;
        Gallery::refit: fn(&Gallery, &RefitOptions, &Context) -> Result<Refitting>;
        Gallery::path: fn(&Gallery) -> &Path;
        Gallery::alphabet: fn(&Gallery) -> Result<Option<Alphabet>>;
    }
    fn gallery_forget(this: &Gallery, authors: &[impl AsRef<str>], options: &ForgetOptions,
        context: &Context) -> Result<Forgetting> {
        Gallery::forget(this, authors, options, context)
    }
    fn gallery_open(path: impl AsRef<Path>) -> Result<Gallery> { Gallery::open(path) }
    fn gallery_open_or_create(path: impl AsRef<Path>) -> Result<Gallery> {
        Gallery::open_or_create(path)
    }
}

#[rustfmt::skip]
fn indices() {
    use cogprint::indices::{ByIndex, Chance, ChanceLevel, Comparison, Difference, Group, GroupIndex,
        Histograms, Icc, Indices, IndicesOptions, Mean, Reliability, Retest, SequenceIndices,
        Summary, TTest, compute};
    traits! {
        [Plain + PartialEq + Serialize] ByIndex<f64>, Chance, Comparison, Group, Histograms<f64>,
            Indices, Reliability, SequenceIndices, Summary;
        [Plain + Copy + PartialEq + Serialize] ChanceLevel, Difference, GroupIndex, Icc, Mean,
            Retest, TTest;
        [Plain + Default] IndicesOptions;
    }
    fields! {
        Chance { length: usize, simulations: usize, indices: ByIndex<ChanceLevel>,
            histograms: Histograms<f64> }
        ChanceLevel { mean: Option<f64>, sd: Option<f64> }
        Comparison { first: String, second: String, paired: bool, indices: ByIndex<Difference> }
        Difference { test: TTest, p_holm: Option<f64> }
        Group { name: String, authors: usize, sequences: usize, indices: ByIndex<GroupIndex> }
        GroupIndex { value: Mean, chance: ChanceLevel, z: Mean }
        Histograms<f64> { first_order_differences: Option<BTreeMap<i64, f64>>,
            repetition_distances: Option<BTreeMap<i64, f64>>, phase_lengths: Option<BTreeMap<i64,
            f64>> }
        Icc { icc: f64, low: f64, high: f64 }
        Indices { alphabet: Alphabet, simulated: bool, sequences: Vec<SequenceIndices>,
            chance: Vec<Chance>, overall: Group, summary: Option<Summary>, notices: Vec<String> }
        IndicesOptions { summary: bool, by: Option<String>, halves: bool, simulations: Option<usize>
            }
        Mean { n: usize, mean: Option<f64>, sd: Option<f64>, sem: Option<f64>, low: Option<f64>,
            high: Option<f64> }
        Reliability { sessions: Vec<String>, authors: usize, indices: ByIndex<Option<Retest>> }
        Retest { n: usize, agreement: Icc, consistency: Icc }
        SequenceIndices { author: String, session: String, attributes: BTreeMap<String, String>,
            length: usize, indices: ByIndex<Option<f64>>, z: ByIndex<Option<f64>>,
            undefined: BTreeMap<&'static str, &'static str>, symbol_counts: Vec<u32>,
            histograms: Histograms<usize> }
        Summary { by: String, groups: Vec<Group>, differences: Vec<Comparison>,
            reliability: Option<Reliability> }
        TTest { difference: Mean, t: Option<f64>, df: f64, p: Option<f64>, cohens_d: Option<f64> }
    }
    items! {
        Indices::chance_at: fn(&Indices, usize) -> Option<&Chance>;
        compute: fn(&Corpus, &IndicesOptions, &Context) -> Result<Indices>;
    }
    fn byindex_get<'s, T>(this: &'s ByIndex<T>, name: &str) -> Option<&'s T> {
        ByIndex::get(this, name)
    }
    fn byindex_iter<T>(this: &ByIndex<T>) -> impl Iterator<Item = (&'static str, &T)> {
        ByIndex::iter(this)
    }
}

#[rustfmt::skip]
fn inspect() {
    use cogprint::inspect::{Contents, CopiedPair, Dropped, Flag, FlagKind, Frequency, Inspection,
        ScreenOptions, Screening, SequenceCheck, inspect, screen};
    traits! {
        [Plain + Serialize] Contents, CopiedPair, Dropped, Flag, Frequency, Inspection, Screening,
            SequenceCheck;
        [Plain + Copy + Eq + Hash + PartialEq + Serialize] FlagKind;
        [Plain + Default] ScreenOptions;
    }
    fields! {
        Contents { authors: usize, sequences: usize, unlabelled: usize, responses: usize,
            alphabet: Alphabet, alphabet_declared: bool, sessions: Vec<String>,
            authors_by_sequences: BTreeMap<usize, usize>, attributes: Vec<String>, shortest: usize,
            median_length: f64, longest: usize }
        CopiedPair { author_a: String, session_a: String, start_a: usize, author_b: String,
            session_b: String, start_b: usize, length: usize, edits: usize, identical: bool }
        Dropped { responses: usize, by_token: BTreeMap<String, usize>, by_sequence: Vec<usize> }
        Flag { author: String, session: String, kind: FlagKind, detail: String }
        Frequency { symbol: String, count: usize, share: f64 }
        Inspection { tables: Vec<input::TableReading>, corpus: Contents,
            frequencies: Vec<Frequency>, dropped: Dropped, skipped: Vec<String>,
            screening: Screening }
        ScreenOptions { max_pause: Option<f64> }
        Screening { max_pause: Option<f64>, sequences: Vec<SequenceCheck>, flags: Vec<Flag>,
            flagged_authors: Vec<String>, copies: Vec<CopiedPair>, notices: Vec<String> }
        SequenceCheck { author: String, session: String, length: usize, chi_square: f64, p: f64,
            modified_z: Option<f64>, longest_pause: Option<f64> }
    }
    variants! {
        FlagKind { Frequencies, Pause, Cycle, Count, Copy }
    }
    items! {
        FlagKind::name: fn(FlagKind) -> &'static str;
        Screening::apply: fn(&Screening, &Corpus) -> Result<Corpus>;
        Screening::summary: fn(&Screening) -> String;
        inspect: fn(&input::Reading, &ScreenOptions, &Context) -> Result<Inspection>;
        screen: fn(&Corpus, &ScreenOptions, &Context) -> Result<Screening>;
    }
}

#[rustfmt::skip]
fn matching() {
    use cogprint::matching::{Accuracy, ClosePair, Comparison, CorpusSummary, Jackknife, Label,
        MatchOptions, Matching, Neighbour, Settings, match_corpus};
    traits! {
        [Plain + Serialize] Accuracy, ClosePair, Matching, Neighbour;
        [Plain] Comparison;
        [Plain + DeserializeOwned + Serialize] CorpusSummary, Settings;
        [Plain + Copy + Default + DeserializeOwned + Eq + FromStr<Err = Error> + PartialEq +
            Serialize] Jackknife;
        [Plain + DeserializeOwned + Eq + PartialEq + Serialize] Label;
        [Plain + Default] MatchOptions;
    }
    fields! {
        Accuracy { method: Method, length: Option<usize>, auc: Option<f64>, auc_se: Option<f64>,
            eer: Option<f64>, rank1: Option<f64>, rank5: Option<f64>, cohens_d: Option<f64>,
            lr_gain: Option<f64>, lr_gain_se: Option<f64> }
        ClosePair { author_a: String, session_a: String, author_b: String, session_b: String,
            method: Method, length: Option<usize>, value: f64, p: Option<f64>,
            genuine_share: Option<f64> }
        CorpusSummary { authors: usize, sequences: usize, alphabet: Vec<String>, genuine_pairs: u64,
            impostor_pairs: u64, simulated: bool }
        Label { author: String, session: String }
        MatchOptions { methods: Vec<Method>, patterns: patterns::PatternOptions,
            model: Option<likelihood::Model>, halves: bool, jackknife: Jackknife,
            between: Option<(String, String)>, impostors_within: Option<String>, neighbours: usize,
            keep_pairs: bool }
        Matching { backend: String, corpus: CorpusSummary, settings: Settings,
            results: Vec<Accuracy>, closest_pairs: Vec<ClosePair>, neighbours: Vec<Neighbour>,
            notices: Vec<String> }
        Neighbour { author: String, session: String, rank: usize, neighbour_author: String,
            neighbour_session: String, value: f64 }
        Settings { repeats: patterns::Repeats, costs: patterns::Costs, model_given: bool,
            halves: bool, jackknife: Jackknife, between: Option<(String, String)>,
            impostors_within: Option<String> }
    }
    variants! {
        Jackknife { Fixed, Full }
    }
    items! {
        Comparison::method: fn(&Comparison) -> Method;
        Comparison::length: fn(&Comparison) -> Option<usize>;
        Comparison::value: fn(&Comparison, usize, usize) -> Option<f64>;
        Matching::sequences: fn(&Matching) -> &[Label];
        Matching::comparisons: fn(&Matching) -> &[Comparison];
        match_corpus: fn(&Corpus, &MatchOptions, &Context) -> Result<Matching>;
    }
}

#[rustfmt::skip]
fn predict() {
    use cogprint::predict::{Guesses, PredictOptions, Prediction, Rule, predict};
    traits! {
        [Plain + Copy + Serialize] Guesses;
        [Plain + Default] PredictOptions;
        [Plain + Serialize] Prediction, Rule;
    }
    fields! {
        Guesses { hit_rate: Option<f64>, hit_rate_se: Option<f64>, mean_rank: Option<f64>,
            bits: Option<f64> }
        PredictOptions { methods: Vec<Method>, halves: bool, model: Option<likelihood::Model>,
            costs: patterns::Costs }
        Prediction { authors: usize, sequences: usize, chance: Guesses, results: Vec<Rule>,
            notices: Vec<String> }
        Rule { method: Method, history: Option<usize>, own: Guesses, others: Guesses,
            population: Option<Guesses>, advantage: indices::TTest }
    }
    items! {
        predict: fn(&Corpus, &PredictOptions, &Context) -> Result<Prediction>;
    }
}

#[rustfmt::skip]
fn simulate() {
    use cogprint::simulate::{Lcg, SimulateOptions, Source, simulate};
    traits! {
        [Plain + Copy + Eq + FromStr<Err = Error> + PartialEq] Lcg;
        [Plain + Default] SimulateOptions, Source;
    }
    fields! {
        SimulateOptions { authors: usize, sessions: usize, length: usize, alphabet: Alphabet,
            source: Source }
    }
    variants! {
        Source { Human, Uniform }
    }
    items! {
        Source::Model: fn(Box<likelihood::Model>) -> Source;
        Source::Lcg: fn(Lcg) -> Source;
        simulate: fn(&SimulateOptions, &Context) -> Result<Corpus>;
    }
    fn lcg_fractions(this: Lcg) -> impl Iterator<Item = f64> { Lcg::fractions(this) }
}

#[rustfmt::skip]
fn distributed() {
    use cogprint::distributed::Plan;
    traits! {
        [Debug + DeserializeOwned + Send + Serialize + Sync] Plan;
    }
    items! {
        Plan::new: fn(&Corpus, &matching::MatchOptions, Option<usize>) -> Result<Plan>;
        Plan::to_bytes: fn(&Plan) -> Result<Vec<u8>>;
        Plan::from_bytes: fn(&[u8]) -> Result<Plan>;
        Plan::needs: fn(&Plan) -> &[Vec<usize>];
        Plan::last_tasks: fn(&Plan) -> &[usize];
        Plan::run: fn(&Plan, usize, &[&[u8]], &Context) -> Result<Vec<u8>>;
        Plan::finish: fn(&Plan, &[&[u8]], &Context) -> Result<matching::Matching>;
    }
}

#[rustfmt::skip]
fn study() {
    use cogprint::study::{Band, BandPattern, Baseline, BySession, ChunkShuffle, Contrast, Familiar,
        FamiliarPattern, FamiliarTable, FittedKs, HeatMap, Individuality, Interval, LrGain,
        PairHistograms, RankCurve, RankPoint, Ranks, Roc, Screened, SessionIndex, Sessions, Shapes,
        Shuffled, Stability, Studied, Study, StudyOptions, Table1, Trend, Value, analyse,
        read_familiar};
    traits! {
        [Plain + PartialEq + Serialize] Band, BandPattern, BySession, ChunkShuffle, Familiar,
            HeatMap, Individuality, PairHistograms, RankCurve, Roc, SessionIndex, Sessions,
            Shuffled, Stability, Studied, Table1, Trend;
        [Plain + Serialize] Baseline, Interval, LrGain, Screened, Study;
        [Plain + Copy + PartialEq + Serialize] Contrast, FittedKs, RankPoint;
        [Plain + Eq + PartialEq] FamiliarPattern;
        [Plain] FamiliarTable;
        [Plain + Copy + Eq + FromStr<Err = Error> + PartialEq] Ranks;
        [Plain + Copy + Default + PartialEq + Serialize] Shapes;
        [Plain + Default] StudyOptions;
        [Plain + Default + PartialEq + Serialize] Value;
    }
    fields! {
        Band { first: usize, last: usize, paper: Option<&'static str>, patterns: Vec<BandPattern>,
            shapes: Shapes }
        BandPattern { pattern: String, share: f64 }
        Baseline { dls: matching::Accuracy, exact: matching::Accuracy, difference: Contrast,
            p_one_tailed: Option<f64> }
        BySession { sessions: Vec<SessionIndex>, difference: Option<indices::TTest> }
        ChunkShuffle { length: usize, auc: Option<f64>, auc_se: Option<f64>, shuffles: Vec<Shuffled>
            }
        Contrast { value: f64, se: f64, z: Option<f64>, p: Option<f64> }
        Familiar { kind: String, test: indices::TTest, normality: Option<FittedKs> }
        FamiliarPattern { author: String, kind: String, digits: String }
        FamiliarTable { patterns: Vec<FamiliarPattern>, files: Vec<PathBuf>, notices: Vec<String> }
        FittedKs { statistic: f64, p: f64, p_plain: f64 }
        HeatMap { length: usize, authors: Vec<String>, distances: Vec<Vec<f64>> }
        Individuality { authors: usize, patterns: usize, rarest: indices::TTest,
            middle: indices::TTest, commonest: indices::TTest, ranks: Vec<RankPoint>,
            smoothed: Vec<RankPoint> }
        Interval { retest: Option<String>, genuine_pairs: u64, impostor_pairs: u64,
            results: Vec<matching::Accuracy> }
        LrGain { lr: matching::Accuracy, dls: matching::Accuracy, difference: Option<Contrast> }
        PairHistograms { method: Method, length: Option<usize>, cohens_d: Option<f64>,
            centres: Vec<f64>, genuine: Vec<f64>, impostor: Vec<f64> }
        RankCurve { method: Method, length: Option<usize>, shares: Vec<f64> }
        RankPoint { rank: f64, within: f64, within_sem: f64, between: f64, between_sem: f64,
            difference: f64, difference_sem: f64 }
        Roc { method: Method, length: Option<usize>, auc: Option<f64>, false_match_rates: Vec<f64>,
            true_match_rates: Vec<f64> }
        Screened { authors: usize, uneven: usize, paused: Option<usize>,
            flagged_authors: Vec<String>, excluded: bool, flags: Vec<inspect::Flag> }
        SessionIndex { session: String, value: indices::Mean, log_normal: Option<FittedKs> }
        Sessions { first: Option<String>, second: Option<String>, retests: Vec<String> }
        Shapes { triplets: f64, doublets: f64, returns: f64, distinct: f64 }
        Shuffled { chunk: usize, auc: Option<f64>, auc_se: Option<f64>, loss: Option<Contrast> }
        Stability { retest: String, short: Option<f64>, long: Option<f64>, difference: Contrast }
        Studied { authors: usize, sequences: usize, alphabet: Alphabet, shortest: usize,
            longest: usize, halves: bool, simulated: bool }
        Study { corpus: Studied, sessions: Sessions, values: Vec<Value>, screening: Screened,
            table1: Option<Table1>, marked_sequence: Option<explain::Marking>,
            roc: Option<Vec<Roc>>, auc_by_length: Option<Vec<Interval>>, trend: Option<Trend>,
            baseline: Option<Baseline>, stability: Option<Vec<Stability>>,
            individuality: Option<Individuality>, table2: Option<Vec<Band>>,
            familiar: Option<Vec<Familiar>>, prediction: Option<predict::Prediction>,
            lr: Option<LrGain>, distributions: Option<Vec<PairHistograms>>,
            rank_curve: Option<Vec<RankCurve>>, heat_map: Option<HeatMap>,
            chunk_shuffle: Option<ChunkShuffle>, left_out: BTreeMap<&'static str, String>,
            notices: Vec<String> }
        StudyOptions { patterns: patterns::PatternOptions, halves: bool, retests: Vec<String>,
            familiar: Vec<FamiliarPattern>, bands: Vec<Ranks>, chunks: Vec<usize>,
            screening: inspect::ScreenOptions, exclude_flagged: bool,
            model: Option<likelihood::Model> }
        Table1 { redundancy: BySession, run_ups: Option<BySession> }
        Trend { lengths: Vec<usize>, slope: Contrast, longest_less_shortest: Contrast }
        Value { analysis: &'static str, quantity: String, value: Option<f64>, sd: Option<f64>,
            se: Option<f64>, t: Option<f64>, z: Option<f64>, p: Option<f64>, paper: Option<&'static
            str> }
    }
    items! {
        analyse: fn(&Corpus, &StudyOptions, &Context) -> Result<Study>;
    }
    fn familiarpattern_new(author: impl Into<String>, kind: impl Into<String>, digits: impl
        Into<String>) -> FamiliarPattern {
        FamiliarPattern::new(author, kind, digits)
    }
    fn call_read_familiar(path: impl AsRef<Path>, context: &Context) -> Result<FamiliarTable> {
        read_familiar(path, context)
    }
}

#[rustfmt::skip]
fn added_in_0_2_0() {
    use cogprint::explain::{CopiedPair, TimingHabit};
    use cogprint::gallery::{self, LabelCheck, MoreData, Verdict};
    use cogprint::indices::{ByIndex, TimeCourse, Window, WindowMean, Windows};
    use cogprint::inspect::{BotCheck, FlagKind, Question};
    use cogprint::likelihood::{ChoicesAlone, Model, Summary};
    use cogprint::link::{Link, LinkOptions, Linking, link};
    use cogprint::matching::{Label, Precision};
    use cogprint::plan::{Design, Measured, Plan, PlanOptions, plan};
    use cogprint::replies::Unusable;
    use cogprint::{audit, study};
    traits! {
        [Plain + Default] LinkOptions, PlanOptions;
        [Plain + Serialize] BotCheck, ChoicesAlone, CopiedPair, LabelCheck, Link, Linking, Plan,
            Question, TimingHabit;
        [Plain + PartialEq + Serialize] Design, Measured, TimeCourse, Window, WindowMean, Windows;
        [Plain + Copy + Eq + Serialize] MoreData, Verdict;
        [Plain + Copy + Default + Display + Eq + FromStr<Err = Error> + Serialize] Precision;
    }
    fields! {
        input::ReadOptions { item_column: Option<String>, delimiter: Option<String>,
            participants: Option<input::Source> }
        likelihood::TrainOptions { timing: bool }
        likelihood::Training { timing: bool, choices_alone: Option<ChoicesAlone> }
        ChoicesAlone { auc: Option<f64>, cllr: Option<f64> }
        audit::Numbers { rounding: Option<String> }

        explain::ExplainOptions { timing: bool }
        explain::Explanation { timing: Vec<TimingHabit> }
        explain::Comparison { log10_lr_choices: Option<f64>, copies: Vec<CopiedPair> }
        CopiedPair { first_session: String, second_session: String, shared_symbols: usize,
            identical: bool }
        TimingHabit { name: String, value: f64, population_value: Option<f64>, above: Option<f64>,
            below: Option<f64>, unusual: bool, description: String }

        gallery::Candidate { timing: bool }
        gallery::Check { traces_may_remain: bool }
        gallery::EnrolOptions { timing: bool }
        gallery::Forgetting { traces_may_remain: bool }
        gallery::Identification { labelled: Option<LabelCheck> }
        gallery::Identified { verdict: Verdict, more_data: Option<MoreData> }
        gallery::ModelInfo { timing: bool, values: bool }
        gallery::QueryInfo { stereotyped: bool }
        gallery::RefitOptions { timing: bool, no_timing: bool }
        gallery::Verified { timing: bool, verdict: Verdict, more_data: Option<MoreData> }
        LabelCheck { enrolled: usize, ranked_first: usize, right: usize, wrong: usize,
            excluded: usize, strangers: usize, strangers_matched: usize }
        MoreData { query_symbols: u64, enrolled_symbols: u64 }

        indices::IndicesOptions { order: Vec<String>, only: Vec<String>, window: Option<usize>,
            step: Option<usize> }
        indices::Indices { windows: Option<Windows>,
            left_out: BTreeMap<&'static str, &'static str> }
        indices::Comparison { contrast: String, authors: [usize; 2], authors_left_out: usize,
            length: usize, sequences_cut: usize }
        indices::Difference { means: [Option<f64>; 2] }
        indices::Group { values: Vec<String> }
        indices::Reliability { length: usize, sequences_cut: usize }
        indices::SequenceIndices { windows: Vec<Window> }
        indices::Summary { columns: Vec<String> }
        indices::TTest { cohens_d_ci: Option<[f64; 2]> }
        Window { start: usize, end: usize, indices: ByIndex<Option<f64>>, z: ByIndex<Option<f64>>,
            undefined: BTreeMap<&'static str, &'static str> }
        Windows { length: usize, step: usize, chance: Option<indices::Chance>,
            groups: Vec<TimeCourse> }
        TimeCourse { name: String, means: Vec<WindowMean>, authors: usize,
            change: Option<ByIndex<indices::Difference>> }
        WindowMean { start: usize, end: usize, authors: usize, indices: ByIndex<indices::Mean> }

        inspect::Inspection { questions: Vec<Question> }
        inspect::ScreenOptions { bots: bool }
        inspect::Screening { bots: bool }
        inspect::SequenceCheck { bots: Option<BotCheck> }
        BotCheck { generator_log10_lr: Option<f64>, pace: Option<f64>, median_interval: Option<f64> }
        Question { item: String, answers: usize, distinct: usize, commonest: Vec<(String, usize)> }

        LinkOptions { between: Option<(String, String)>, timing: bool, model: Option<Model> }
        Linking { sequences: usize, between: Option<(String, String)>, timing: bool, values: bool,
            simulated: bool, links: Vec<Link>, groups: Vec<Vec<Label>>, notices: Vec<String> }
        Link { a: Label, b: Label, log10_lr: f64, probability: f64 }

        matching::MatchOptions { timing: bool, precision: Precision }
        matching::Settings { precision: Precision, fast_lengths: Vec<usize>, timing: bool,
            values: bool }
        matching::Accuracy { auc_ci: Option<[f64; 2]>, eer_ci: Option<[f64; 2]>,
            rank1_ci: Option<[f64; 2]>, p_chance: Option<f64> }

        PlanOptions { authors: Vec<usize>, lengths: Vec<usize>, halves: bool, model: Option<Model> }
        Plan { designs: Vec<Design>, measured: Vec<Measured>, authors: usize, alphabet: Alphabet,
            pilot: bool, simulated: bool, notices: Vec<String> }
        Design { authors: usize, length: usize, auc: f64, auc_ci_width: f64, rank1: f64,
            auc_range: Option<[f64; 2]> }
        Measured { length: f64, auc: f64, auc_ci: [f64; 2], rank1: Option<f64> }

        study::StudyOptions { order: Option<(String, String)>, impostors_within: Option<String>,
            timing: bool, precision: Precision }
        study::Screened { bots: bool }
        study::Value { contrast: Option<String> }
    }
    variants! {
        FlagKind { Generator, Pace }
        Method { LrTiming }
        Precision { Full, Fast }
        Verdict { Match, Undecided, Nobody }
    }
    items! {
        link: fn(&Corpus, &LinkOptions, &Context) -> Result<Linking>;
        plan: fn(Option<&Corpus>, &PlanOptions, &Context) -> Result<Plan>;
        Model::log10_lr: fn(&Model, &Summary, &Summary) -> f64;
        Model::uses_timing: fn(&Model) -> bool;
        Unusable::FailedRequest: fn(String) -> Unusable;
    }
    fn sequence_values(this: &Sequence) -> impl ExactSizeIterator<Item = (&str, &str)> {
        Sequence::values(this)
    }
}
