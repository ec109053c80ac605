//! What experiment software and the APIs of language models write: a table for each.
//! docs/reading.md names the sources.
//!
//! In a pattern, `*` stands for any text. Letter case does not matter.

/// A column, and patterns for its cells.
pub(super) type Rule = (&'static str, &'static [&'static str]);

pub(super) struct Export {
    pub tool: &'static str,
    /// A header that has all the columns of one of these lists is this tool's.
    marks: &'static [&'static [&'static str]],
    /// Where other programs have such columns too, some row must fit this as well.
    pub proof: Option<Rule>,
    /// The tool's own name for a person, for studies that add none.
    pub authors: &'static [&'static str],
    pub responses: &'static [&'static str],
    /// Cells that show that one of the first two rows belongs to the header.
    pub header_rows: &'static [&'static str],
    /// A trial has one of these values in each such column that the file has.
    pub trials: &'static [Rule],
    pub not_trials: &'static [Rule],
    /// Columns whose cells may be JSON objects, with an answer in each field.
    pub objects: &'static [&'static str],
    /// The counters of loops, each of which starts at 0 and is filled only in its loop's rows.
    pub loops: &'static [&'static str],
    /// Columns that name the part of the experiment. Two parts are never joined unasked.
    pub parts: &'static [&'static str],
    /// Columns that often tell a task from its instructions, but may also vary within it.
    pub screens: &'static [&'static str],
    /// What to tell the user if a trial fits the rule.
    pub remarks: &'static [(Rule, &'static str)],
    /// For a log in JSON, how it becomes a table. The fields above are about that table.
    pub log: Option<Log>,
}

/// Where an API puts its replies. A path is a field, or fields inside it as in `choices.0.text`.
pub(super) struct Log {
    /// An object that has all the paths of one of these lists is one. `path=x` asks for a value.
    pub marks: &'static [&'static [&'static str]],
    /// The list of its replies, if it may have several. The paths below start at each of those.
    pub choices: &'static str,
    /// A reply's text or blocks. A batch has none, since it wraps the objects of another log.
    pub content: &'static [&'static str],
    /// Why the model stopped.
    pub stop: &'static [&'static str],
}

/// What the logs of all APIs have in common.
#[rustfmt::skip]
pub(super) mod calls {
    use super::Rule;

    type Words = &'static [&'static str];

    /// Columns of the table that a log becomes, beside `model`, `prompt` and `unusable`.
    pub const REPLY: &str = "reply";
    pub const STOP: &str = "finish_reason";
    pub const TURN: &str = "turn";
    /// More columns, each with any other names that it has in a request or an answer.
    pub const FACTS: &[Words] = &[
        &["model", "modelVersion", "model_version"], &["temperature"], &["provider"],
        &["system_fingerprint"], &["created", "created_at"],
    ];

    /// Where a record may keep what was sent, and there the prompt.
    pub const REQUESTS: Words = &["request", "request.body", "params", "kwargs"];
    pub const PROMPTS: Words = &["messages", "input", "contents", "prompt"];
    pub const BATCH_REQUEST: &[Words] = &[&["custom_id", "body.model"], &["custom_id", "params.model"]];
    /// A record with text in one of these fields has had its reply taken out already.
    pub const OWN_REPLIES: Words = &[
        "reply", "completion", "response", "output", "generated_text", "model_response",
        "response_text",
    ];

    /// Where a message says who speaks, and the names for those.
    pub const ROLES: Words = &["role", "from"];
    pub const USER: Words = &["user", "human"];
    pub const MODEL: Words = &["assistant", "model", "gpt"];
    pub const OTHER_ROLES: Words = &["system", "developer", "tool", "function"];

    /// Where a message or a block keeps its text, or more blocks.
    pub const TEXTS: Words = &["content", "text", "parts", "value"];
    /// A block with any other value in such a field is reasoning, a tool call or the like.
    pub const SPOKEN: &[Rule] = &[
        ("type", &["text", "output_text", "input_text", "message"]), ("phase", &["final*"]),
        ("channel", &["final"]), ("thought", &["false"]),
    ];

    /// The first of these that fits is the cause of a failure.
    pub const FAILURES: &[Rule] = &[
        ("error.code", &["*"]), ("error.type", &["*"]), ("error.message", &["*"]), ("error", &["*"]),
        ("type", &["errored", "canceled", "expired"]), ("status", &["failed", "cancelled"]),
        ("status_code", &["4*", "5*"]),
    ];
    pub const REFUSALS: Words = &["message.refusal", "refusal"];
    /// Reasons to stop.
    pub const TOKEN_LIMIT: Words = &["length", "max_*tokens", "model_context_window_exceeded"];
    pub const NO_ANSWER: Words = &["refusal", "content_filter", "safety", "tool_*", "function_call"];
}

/// The column that is added to an export with loops. It names each run of a loop.
pub(super) const LOOP_COLUMN: &str = "loop";

const PLAIN: Export = Export {
    tool: "",
    marks: &[],
    proof: None,
    authors: &[],
    responses: &[],
    header_rows: &[],
    trials: &[],
    not_trials: &[],
    objects: &[],
    loops: &[],
    parts: &[],
    screens: &[],
    remarks: &[],
    log: None,
};

#[rustfmt::skip]
const CALLS: Export = Export {
    authors: &["model"],
    responses: &[calls::REPLY],
    not_trials: &[(calls::TURN, &["earlier"])],
    remarks: &[(
        (calls::STOP, calls::TOKEN_LIMIT),
        "some replies stopped at the token limit, and may lack their end. The column \
         \"finish_reason\" tells which.",
    )],
    ..PLAIN
};

/// Messages from any source, also as a table with a message in each row.
#[rustfmt::skip]
pub(super) const CHAT: Export = Export {
    tool: "a chat",
    marks: &[&["role", "content"]],
    proof: Some(("role", &["assistant"])),
    responses: &[calls::REPLY, "content"],
    not_trials: &[(calls::TURN, &["earlier"]), ("role", calls::USER), ("role", calls::OTHER_ROLES)],
    log: Some(Log {
        marks: &[&["role=assistant", "content"]],
        choices: "",
        content: &["content"],
        stop: &["finish_reason"],
    }),
    ..CALLS
};

#[rustfmt::skip]
const KNOWN: [Export; 12] = [
    Export {
        tool: "PsychoPy",
        marks: &[&["*.thisN"], &["psychopyVersion"]],
        authors: &["observer", "__participant"],
        responses: &["*.keys", "*.clicked_name"],
        loops: &["*.thisN"],
        parts: &[LOOP_COLUMN],
        ..PLAIN
    },
    Export {
        tool: "jsPsych",
        marks: &[&["trial_type", "trial_index"]],
        proof: Some(("trial_type", &["*-response", "survey*", "categorize*", "instructions"])),
        responses: &["response", "response.*", "responses.*", "button_pressed", "key_press"],
        not_trials: &[("trial_type", &[
            "instructions", "fullscreen", "preload", "call-function", "external-html", "resize",
            "virtual-chinrest", "browser-check", "initialize-*", "webgazer-*",
        ])],
        objects: &["response", "responses"],
        parts: &["trial_type", "task", "test_part", "phase"],
        screens: &["stimulus", "internal_node_id"],
        remarks: &[(
            ("trial_type", &["*-button-response"]),
            "jsPsych records a button by its position, counted from 0, and not by its label.",
        )],
        ..PLAIN
    },
    Export {
        tool: "Qualtrics",
        marks: &[&["ResponseId", "StartDate"], &["ResponseId", "RecordedDate"]],
        authors: &["ResponseId"],
        header_rows: &["{*ImportId*", "Response ID", "Start Date", "Recorded Date"],
        not_trials: &[("Status", &["1", "2", "8", "9", "12", "17", "*Preview*", "*Test", "*Spam"])],
        ..PLAIN
    },
    Export {
        tool: "Gorilla",
        marks: &[&["Participant Private ID"], &["Event Index", "Participant Public ID"]],
        authors: &["Participant Private ID", "Participant Public ID"],
        responses: &["Response"],
        trials: &[("Zone Type", &["response*"]), ("Response Type", &["response", "timedOut", ""])],
        not_trials: &[("Trial Number", &["BEGIN*", "END*"]), ("Event Index", &["END OF FILE"])],
        parts: &["Task Name", "Display", "Screen Name", "Screen", "Zone Type", "Component Name"],
        ..PLAIN
    },
    Export {
        tool: "lab.js",
        marks: &[&["sender", "sender_type"]],
        authors: &["code", "openLabId", "observation"],
        responses: &["response"],
        not_trials: &[("sender_type", &["flow.*", "*.Frame", "core.*"]), ("ended_on", &["skipped"])],
        parts: &["sender"],
        ..PLAIN
    },
    Export {
        tool: "an OpenAI batch",
        log: Some(Log {
            marks: &[&["custom_id", "response.status_code"], &["custom_id", "error.code"]],
            choices: "",
            content: &[],
            stop: &[],
        }),
        ..CALLS
    },
    Export {
        tool: "an Anthropic batch",
        log: Some(Log { marks: &[&["custom_id", "result.type"]], choices: "", content: &[], stop: &[] }),
        ..CALLS
    },
    Export {
        tool: "OpenAI's chat API",
        log: Some(Log {
            marks: &[
                &["choices.0.message"], &["choices.0.text", "choices.0.finish_reason"],
                &["choices.0.text", "model"], &["object=*completion", "choices"],
            ],
            choices: "choices",
            content: &["message.content", "text"],
            stop: &["finish_reason"],
        }),
        ..CALLS
    },
    Export {
        tool: "OpenAI's Responses API",
        log: Some(Log {
            marks: &[
                &["object=response", "output"], &["output.0.type=message"],
                &["output.0.type=reasoning"], &["output.0.type=*_call"],
            ],
            choices: "",
            content: &["output"],
            stop: &["incomplete_details.reason"],
        }),
        ..CALLS
    },
    Export {
        tool: "Anthropic's Messages API",
        log: Some(Log {
            marks: &[
                &["stop_reason", "content"], &["content.0.type=*thinking"],
                &["model", "content.0.type=text"], &["type=message", "content.0.type=text"],
            ],
            choices: "",
            content: &["content"],
            stop: &["stop_reason"],
        }),
        ..CALLS
    },
    Export {
        tool: "Gemini's API",
        log: Some(Log {
            marks: &[&["candidates.0.content.parts"], &["candidates.0.finishReason"]],
            choices: "candidates",
            content: &["content"],
            stop: &["finishReason", "finish_reason"],
        }),
        ..CALLS
    },
    CHAT,
];

/// The exports that are logs in JSON.
pub(super) fn logs() -> impl Iterator<Item = (&'static Export, &'static Log)> {
    KNOWN.iter().filter_map(|export| Some((export, export.log.as_ref()?)))
}

/// The export that has this header.
pub(super) fn of(header: &[String]) -> Option<&'static Export> {
    let has_all =
        |marks: &&[&str]| marks.iter().all(|mark| columns(header, &[mark]).next().is_some());
    KNOWN.iter().find(|export| export.marks.iter().any(has_all))
}

/// The columns that fit these patterns, in the patterns' order.
pub(super) fn columns<'a>(
    header: &'a [String],
    patterns: &'a [&str],
) -> impl Iterator<Item = usize> + 'a {
    let own = move |pattern| (0..header.len()).filter(move |&at| fits(&header[at], &[pattern]));
    patterns.iter().copied().flat_map(own)
}

pub(super) fn fits(text: &str, patterns: &[&str]) -> bool {
    patterns.iter().any(|pattern| fits_one(text.as_bytes(), pattern.as_bytes()))
}

/// R writes the spaces of a name as full stops, and janitor as underscores.
fn fits_one(text: &[u8], pattern: &[u8]) -> bool {
    match (text, pattern) {
        (_, [b'*']) | ([], []) => true,
        (_, [b'*', rest @ ..]) => (0..text.len().min(200)).any(|at| fits_one(&text[at..], rest)),
        ([b'.' | b'_', own @ ..], [b' ', rest @ ..]) => fits_one(own, rest),
        ([a, own @ ..], [b, rest @ ..]) => a.eq_ignore_ascii_case(b) && fits_one(own, rest),
        _ => false,
    }
}
