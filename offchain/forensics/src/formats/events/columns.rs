//! What a column or member means, by its name.

#[derive(Clone, Copy, PartialEq)]
pub enum Meaning {
    Time,
    /// The day, where the time of day stands apart.
    Date,
    End,
    Millis,
    Agent,
    Service,
    Action,
    /// Loggers put a whole sentence under `event` as often as a name.
    Headline,
    Kind,
    Tool,
    Model,
    Level,
    Status,
    Success,
    Error,
    ErrorType,
    Input,
    Output,
    Message,
    TokensIn,
    TokensOut,
    Tokens,
    Usage,
    Trace,
    Span,
    Parent,
}

pub const MEANINGS: usize = Meaning::Parent as usize + 1;

/// The meaning of a name, and its rank among the names with that meaning: the lower, the better.
/// Letter case and punctuation make no difference.
pub fn meaning(name: &str) -> Option<(Meaning, u8)> {
    use Meaning::*;
    let mut letters = [0; 24];
    let mut length = 0;
    for letter in name.bytes().filter(u8::is_ascii_alphanumeric) {
        *letters.get_mut(length)? = letter.to_ascii_lowercase();
        length += 1;
    }
    let name = &letters[..length];
    Some(match name.strip_suffix(b"utc").unwrap_or(name) {
        b"timestamp" | b"ts" | b"datetime" | b"eventtime" | b"timestampms" | b"asctime" => (Time, 0),
        b"starttime" | b"startedat" | b"createdat" | b"occurredat" | b"loggedat" | b"timegenerated" => {
            (Time, 1)
        }
        b"time" => (Time, 2),
        b"start" | b"created" | b"when" => (Time, 3),
        b"date" => (Date, 0),
        b"endtime" | b"endedat" | b"finishedat" | b"completedat" => (End, 0),
        b"durationms" | b"latencyms" | b"elapsedms" => (Millis, 0),
        b"agentname" | b"agent" => (Agent, 0),
        b"agentid" | b"actor" | b"actorid" => (Agent, 1),
        b"servicename" | b"service" => (Service, 0),
        b"component" | b"logger" | b"loggername" | b"source" => (Service, 1),
        b"eventtype" | b"eventname" => (Action, 0),
        b"action" | b"actiontype" | b"operation" | b"operationname" | b"activity" => (Action, 1),
        b"event" => (Headline, 0),
        b"type" | b"kind" | b"op" | b"method" => (Kind, 0),
        b"toolname" | b"tool" => (Tool, 0),
        b"modelname" | b"model" | b"modelid" => (Model, 0),
        b"level" | b"levelname" | b"loglevel" | b"severity" | b"severitytext" => (Level, 0),
        b"status" | b"outcome" => (Status, 0),
        b"statuscode" | b"httpstatus" | b"state" => (Status, 1),
        b"success" | b"succeeded" | b"ok" => (Success, 0),
        b"error" | b"iserror" | b"failed" | b"err" | b"exception" => (Error, 0),
        b"errormessage" | b"errormsg" => (Error, 1),
        b"errortype" | b"errorclass" | b"exceptiontype" => (ErrorType, 0),
        b"errorcode" => (ErrorType, 1),
        b"input" | b"inputs" | b"arguments" | b"args" | b"toolinput" | b"toolargs" => (Input, 0),
        b"params" | b"parameters" | b"prompt" | b"request" | b"query" => (Input, 1),
        b"output" | b"outputs" | b"result" | b"response" | b"tooloutput" | b"toolresult" => (Output, 0),
        b"data" | b"payload" | b"details" | b"detail" | b"content" | b"text" => (Output, 1),
        b"message" | b"msg" => (Message, 0),
        b"inputtokens" | b"prompttokens" | b"contexttokens" | b"requesttokens" | b"tokensin" => (TokensIn, 0),
        b"outputtokens" | b"completiontokens" | b"generatedtokens" | b"responsetokens" | b"tokensout" => {
            (TokensOut, 0)
        }
        b"totaltokens" | b"tokens" | b"tokencount" => (Tokens, 0),
        b"usage" => (Usage, 0),
        b"traceid" => (Trace, 0),
        b"runid" | b"sessionid" | b"conversationid" => (Trace, 1),
        b"spanid" => (Span, 0),
        b"parentspanid" => (Parent, 0),
        _ => return None,
    })
}

/// Whether fields of these meanings make a log. Much other data has a date and a status.
pub fn make_a_log(meanings: impl Iterator<Item = Meaning>) -> bool {
    use Meaning::*;
    let mut has = [false; MEANINGS];
    meanings.for_each(|meaning| has[meaning as usize] = true);
    let count = |among: &[Meaning]| among.iter().filter(|meaning| has[**meaning as usize]).count();
    let telling = count(&[Agent, Action, Headline, Tool, Message, TokensIn, TokensOut, Tokens]);
    let common =
        count(&[Service, Kind, Model, Level, Status, Success, Error, ErrorType, Input, Output, Usage, Trace]);
    count(&[Time, Date]) > 0 && (telling > 0 || common > 1)
}
