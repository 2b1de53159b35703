//! The example that lets a language model play, against a mock of its endpoint.

use serde_json::{Value, json};

use super::chat_endpoint::{Endpoint, KEY, Response};
use super::*;
use crate::common::assert_contains;

const SCRIPT: &str = concat!("python3 -B '", env!("CARGO_MANIFEST_DIR"), "/examples/chat_player.py' --model mock");
/// The exit status of a player that could not reach its server.
const UNREACHABLE: i32 = 75;
/// Seconds for a move that must not run out, and for one that must.
const AMPLE: &str = "60";
const SHORT: &str = "4";

fn player_flag(endpoint: &Endpoint) -> String {
    format!("--player \"chat={SCRIPT} --url http://{}/v1\"", endpoint.address)
}

/// The script as a tournament starts it for a game of 3x3. Later `flags` override earlier ones.
fn script(endpoint: &Endpoint, move_time: &str, flags: &str) -> Command {
    let words = shlex::split(&format!("{SCRIPT} --url http://{}/v1 {flags}", endpoint.address)).unwrap();
    let mut command = Command::new(&words[0]);
    command.args(&words[1..]).env("CHAT_API_KEY", KEY).env("no_proxy", "127.0.0.1");
    let game = [("RULES", "3x3"), ("PEGS", "3"), ("SYMBOLS", "123"), ("REPEATS", "yes"), ("FEEDBACK", "standard")];
    for (name, value) in game.into_iter().chain([("LIMIT", "10"), ("SEED", "77"), ("MOVE_TIME", move_time)]) {
        command.env(format!("MASTERMIND_{name}"), value);
    }
    command
}

/// Plays a game in which the first guess wins.
fn play(endpoint: &Endpoint, move_time: &str, flags: &str) -> Ran {
    Ran::of(script(endpoint, move_time, flags), "3 0\n")
}

#[track_caller]
fn assert_gives_up(ran: Ran, cause: &str, remedy: &str) {
    let ran = ran.exits(UNREACHABLE);
    assert_eq!(ran.stdout, "");
    let last_line = ran.stderr.lines().last().unwrap();
    assert_contains(last_line, cause);
    assert_contains(last_line, remedy);
}

fn error(status: u16, code: impl Into<Value>) -> Response {
    Response::json(status, json!({"error": {"code": code.into(), "message": "it went\nwrong"}}))
}

/// An answer that holds a guess, though the model was not let finish.
fn cut_short(reason: &str) -> Response {
    Response::choice(json!({"message": {"content": "GUESS: 111"}, "finish_reason": reason}))
}

#[test]
#[ignore = "needs python3"]
fn a_passing_failure_is_asked_again_and_is_never_a_move() {
    for failure in [
        Response::json(200, json!({"error": "overloaded", "choices": [{"message": {"content": "111"}}]})),
        Response::Dropped,
        Response::Truncated,
        error(408, 408),
        error(429, "rate_limit_exceeded"),
        error(500, Value::Null),
        Response::Http(502, "", "<html>Bad gateway</html>".into()),
        Response::Http(503, "Retry-After: soon\r\n", String::new()),
        Response::Http(402, "Retry-After: 0\r\n", "{}".into()),
        Response::Http(429, "Retry-After: Sun, 06 Nov 1994 08:49:37 GMT\r\n", "{}".into()),
        error(200, 502),
        Response::choice(json!({"message": {"content": "111"}, "error": {"code": 502, "message": "down"}})),
        cut_short("error"),
        Response::choice(json!({"message": {"content": null}, "finish_reason": null})),
        Response::json(200, json!({"choices": []})),
        Response::json(200, json!([1])),
    ] {
        let endpoint = Endpoint::start([failure.clone(), Response::saying("GUESS: 123")]);
        assert_eq!(play(&endpoint, AMPLE, "").exits(0).stdout, "123\n", "{failure:?}");
        let requests = endpoint.requests();
        assert!(requests.len() == 2 && requests[0] == requests[1], "{failure:?}");
    }
}

#[test]
#[ignore = "needs python3"]
fn a_failure_that_waiting_cannot_cure_is_reported_at_once() {
    for (failure, cause, remedy) in [
        (cut_short("length"), "token limit", "--with"),
        (error(400, "unsupported_value"), "400: it went wrong", "--no-system"),
        (error(402, 402), "402", "add credit"),
        (error(200, 402), "402", "add credit"),
        (error(429, "insufficient_quota"), "429", "add credit"),
        (error(404, "model_not_found"), "404", "--model"),
        (Response::Http(302, "Location: /v1/chat/completions\r\n", String::new()), "302", "--url"),
        (cut_short("content_filter"), "content filter", "another server"),
    ] {
        let endpoint = Endpoint::start([failure, Response::Model]);
        assert_gives_up(play(&endpoint, AMPLE, ""), cause, remedy);
        assert_eq!(endpoint.requests().len(), 1);
    }

    let endpoint = Endpoint::start([Response::Model]);
    assert_gives_up(play(&endpoint, AMPLE, &format!("--url http://{}/v2", endpoint.address)), "404", "--url");
    assert_gives_up(play(&endpoint, AMPLE, "--url no-scheme/v1"), "give --url", "http(s)://");
    let mut with_wrong_key = script(&endpoint, AMPLE, "");
    with_wrong_key.env("CHAT_API_KEY", "sk-another-made-up-key");
    assert_gives_up(Ran::of(with_wrong_key, ""), "401: wrong key [key]", "CHAT_API_KEY");
}

#[test]
#[ignore = "needs python3"]
fn a_lasting_failure_ends_with_its_cause_and_no_move() {
    let failures = [
        (Response::Dropped, "the connection failed", "--url"),
        (error(503, 503), "503: it went wrong", "resume"),
        (Response::Http(200, "", "<html>Welcome</html>".into()), "no chat completion", "--url"),
        (Response::Hanging, "no answer came", "--move-time"),
        (Response::Trickling, "no answer came", "--move-time"),
    ];
    std::thread::scope(|scope| {
        for (failure, cause, remedy) in failures {
            scope.spawn(move || assert_gives_up(play(&Endpoint::start([failure]), SHORT, ""), cause, remedy));
        }
    });
}

#[test]
#[ignore = "needs python3"]
fn a_server_is_not_asked_again_before_the_time_that_it_names() {
    std::thread::scope(|scope| {
        for header in ["Retry-After: 600\r\n", "Retry-After: Fri, 31 Dec 2100 23:59:59 GMT\r\n"] {
            scope.spawn(move || {
                let endpoint = Endpoint::start([Response::Http(429, header, "{}".into()), Response::Model]);
                assert_gives_up(play(&endpoint, SHORT, ""), "429", "--jobs");
                assert_eq!(endpoint.requests().len(), 1);
            });
        }
    });
}

#[test]
#[ignore = "needs python3"]
fn a_request_has_a_system_message_and_no_seed_unless_asked() {
    let request_with = |flags: &str| {
        let endpoint = Endpoint::start([Response::saying("123")]);
        play(&endpoint, AMPLE, flags).exits(0);
        endpoint.requests().remove(0)
    };
    let plain = request_with("");
    assert_eq!(plain.get("seed"), None);
    assert_eq!([&plain["messages"][0]["role"], &plain["messages"][1]["role"]], ["system", "user"]);
    assert_contains(&plain["messages"][0]["content"], "3 symbols from 123");

    let other = request_with("--send-seed --no-system");
    assert_eq!(other["seed"], 77);
    assert_eq!(other["messages"][0]["role"], "user");
    assert_contains(&other["messages"][0]["content"], "3 symbols from 123");
}

#[test]
#[ignore = "needs python3"]
fn whatever_the_model_says_is_one_move() {
    let parts = json!([
        {"type": "text", "text": "GUESS: "},
        {"type": "text", "text": "123"},
        {"type": "thinking", "thinking": "GUESS: 111"},
    ]);
    let half_a_character = r#"{"choices": [{"message": {"content": "GUESS: \ud83d"}}]}"#;
    for (response, guess) in [
        (Response::saying(parts), "123\n"),
        (Response::saying(Value::Null), "(nothing)\n"),
        (Response::saying("GUESS: \u{feff}"), "(nothing)\n"),
        (Response::Http(200, "", half_a_character.into()), "(nothing)\n"),
        (Response::choice(json!({"message": {"content": null, "refusal": "No"}, "finish_reason": "stop"})), "No\n"),
    ] {
        assert_eq!(play(&Endpoint::start([response]), AMPLE, "").exits(0).stdout, guess);
    }
}

#[test]
#[ignore = "needs python3"]
fn an_outage_loses_no_game_and_resuming_completes_the_run() {
    let sandbox = Sandbox::new();
    let mut responses = vec![Response::Model; 8];
    responses.extend([Response::Dropped, Response::Hanging, error(503, 503), error(402, 402)]);
    let endpoint = Endpoint::start(responses);
    let run = |flags: &str| {
        let player = player_flag(&endpoint);
        let settings = format!("-r 3x3 -s first-consistent --sample 6 --seed 5 --jobs 2 --move-time {SHORT}");
        let mut command = sandbox.command(&format!("tournament {settings} {player} --out run --format json {flags}"));
        command.env("CHAT_API_KEY", KEY).env("no_proxy", "127.0.0.1");
        Ran::of(command, "")
    };
    let games_won = || {
        let transcripts = sandbox.read("run/transcripts.jsonl");
        let games = transcripts.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
        games.inspect(|game| assert_eq!(game["won"], true, "{game}")).count()
    };

    let outage = run("").exits(1);
    assert_contains(outage.stdout + &outage.stderr, "the endpoint answered 402");
    assert!(games_won() < 6);

    endpoint.change_to([Response::Model]);
    let rows: Vec<Value> = serde_json::from_str(&run("--resume").exits(0).stdout).unwrap();
    assert_eq!(games_won(), 6);
    assert_eq!([&rows[1]["total"], &rows[1]["lost"]], [rows[0]["total"].as_u64().unwrap() + 6, 0]);
}

#[test]
#[ignore = "needs python3"]
fn a_model_plays_and_its_key_reaches_no_file() {
    let sandbox = Sandbox::new();
    let player = player_flag(&Endpoint::start([Response::Model]));
    let run = |key: &str, folder: &str| {
        let mut command =
            sandbox.command(&format!("tournament -r 3x3 -s first-consistent {player} --out {folder} --format json"));
        command.env("CHAT_API_KEY", key).env("no_proxy", "127.0.0.1");
        let rows: Vec<Value> = serde_json::from_str(&Ran::of(command, "").stdout).unwrap();
        for name in sandbox.list(folder).into_iter().filter(|name| sandbox.path(folder).join(name).is_file()) {
            assert!(
                !String::from_utf8_lossy(&fs::read(sandbox.path(folder).join(&name)).unwrap()).contains(key),
                "{name}"
            );
        }
        rows
    };
    let rows = run(KEY, "played");
    assert_eq!(
        [&rows[1]["total"], &rows[1]["illegal"], &rows[1]["lost"]],
        [rows[0]["total"].as_u64().unwrap() + 27, 27, 0]
    );
    assert_contains(&run("sk-another-made-up-key", "refused")[1]["status"], "the endpoint answered 401");
    assert_contains(sandbox.run(&format!("check-player -- {SCRIPT}")).exits(1).stdout, "required: --url");
}
