//! The example that lets a language model play, against a mock of its endpoint.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};

use mastermind_lab::Clues;
use serde_json::{Value, json};

use super::*;
use crate::common::{assert_contains, rules};

pub const KEY: &str = "sk-made-up-for-this-test";

/// The model says nothing useful at first, and then plays the lowest candidate.
fn complete(request: &Value) -> String {
    let said =
        Vec::from_iter(request["messages"].as_array().unwrap().iter().map(|one| one["content"].as_str().unwrap()));
    let mut clues = Clues::new(&rules("3x3")).unwrap();
    for pair in said[1..].chunks(2).filter(|pair| pair[1] != "ERROR") {
        clues.add(&format!("{} {}", pair[0].rsplit(' ').next().unwrap().trim_end_matches('.'), pair[1])).unwrap();
    }
    match said.len() {
        1 => format!("Your key is {KEY}"),
        _ => format!("Let me think.\n**Guess:** {}.", rules("3x3").format(clues.candidates()[0])),
    }
}

fn answer(stream: &TcpStream) {
    let mut reader = BufReader::new(stream);
    let head = Vec::from_iter(reader.by_ref().lines().map(Result::unwrap).take_while(|line| !line.is_empty()));
    let header = |name: &str| head.iter().find_map(|line| line.strip_prefix(name)).unwrap_or_default();
    let request: Value = serde_json::from_reader(reader.take(header("Content-Length: ").parse().unwrap())).unwrap();
    let (status, body) = match (header("POST "), header("Authorization: Bearer ")) {
        ("/v1/chat/completions HTTP/1.1", KEY) => {
            (200, json!({"choices": [{"message": {"content": complete(&request)}}]}))
        }
        (_, key) => (401, json!({"error": format!("wrong key {key}")})),
    };
    let (body, mut out) = (body.to_string(), stream);
    write!(out, "HTTP/1.0 {status} Mock\r\nContent-Length: {}\r\n\r\n{body}", body.len()).unwrap();
}

/// Starts one on loopback, and gives its address.
pub fn mock_endpoint() -> String {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = listener.local_addr().unwrap().to_string();
    std::thread::spawn(move || listener.incoming().for_each(|stream| answer(&stream.unwrap())));
    address
}

#[test]
#[ignore = "needs python3"]
fn a_model_plays_and_its_key_reaches_no_file() {
    let sandbox = Sandbox::new();
    let script = concat!("python3 -B '", env!("CARGO_MANIFEST_DIR"), "/examples/chat_player.py' --model mock");
    let player = format!("--player \"chat={script} --url http://{}/v1\"", mock_endpoint());
    let run = |key: &str, folder: &str| {
        let mut command =
            sandbox.command(&format!("tournament -r 3x3 -s first-consistent {player} --out {folder} --format json"));
        command.env("CHAT_API_KEY", key).env("no_proxy", "127.0.0.1");
        let rows: Vec<Value> = serde_json::from_str(&Ran::of(command, "").stdout).unwrap();
        for name in sandbox.list(folder) {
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
    assert_contains(sandbox.run(&format!("check-player -- {script}")).exits(1).stdout, "required: --url");
}
