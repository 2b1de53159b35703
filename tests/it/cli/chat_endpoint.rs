//! A mock of an OpenAI-compatible chat endpoint, on loopback.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use mastermind_lab::Clues;
use serde_json::{Value, json};

use crate::common::rules;

pub const KEY: &str = "sk-made-up-for-this-test";

/// What the server does with a request that has the right path and key.
#[derive(Debug, Clone)]
pub enum Response {
    /// The model says nothing useful at first, and then plays the lowest candidate of 3x3.
    Model,
    /// A status, any further header lines, and a body.
    Http(u16, &'static str, String),
    /// It closes the connection without a word.
    Dropped,
    /// It closes the connection in the middle of the body.
    Truncated,
    /// It says nothing for as long as the client waits.
    Hanging,
    /// It sends spaces for as long as the client reads them.
    Trickling,
}

impl Response {
    pub fn json(status: u16, body: Value) -> Self {
        Self::Http(status, "", body.to_string())
    }

    pub fn choice(choice: Value) -> Self {
        Self::json(200, json!({"choices": [choice]}))
    }

    pub fn saying(content: impl Into<Value>) -> Self {
        Self::choice(json!({"message": {"content": content.into()}, "finish_reason": "stop"}))
    }
}

#[derive(Default)]
struct State {
    /// The last one is repeated.
    responses: Vec<Response>,
    requests: Vec<Value>,
}

pub struct Endpoint {
    pub address: String,
    state: Arc<Mutex<State>>,
}

impl Endpoint {
    /// Starts one that gives these responses in turn, and then repeats the last.
    pub fn start(responses: impl Into<Vec<Response>>) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let endpoint = Self { address: listener.local_addr().unwrap().to_string(), state: Arc::default() };
        endpoint.change_to(responses);
        let state = endpoint.state.clone();
        std::thread::spawn(move || {
            for stream in listener.incoming() {
                let state = state.clone();
                // A client that hangs up is no failure of the test.
                std::thread::spawn(move || serve(&stream?, &state));
            }
        });
        endpoint
    }

    pub fn change_to(&self, responses: impl Into<Vec<Response>>) {
        self.state.lock().unwrap().responses = responses.into();
    }

    /// The bodies of the requests so far.
    pub fn requests(&self) -> Vec<Value> {
        self.state.lock().unwrap().requests.clone()
    }
}

fn serve(stream: &TcpStream, state: &Mutex<State>) -> std::io::Result<()> {
    let mut reader = BufReader::new(stream);
    let head = Vec::from_iter(reader.by_ref().lines().map_while(Result::ok).take_while(|line| !line.is_empty()));
    let header = |name: &str| head.iter().find_map(|line| line.strip_prefix(name)).unwrap_or_default();
    let request: Value = serde_json::from_reader(reader.take(header("Content-Length: ").parse().unwrap_or(0)))?;

    let mut state = state.lock().unwrap();
    state.requests.push(request.clone());
    let response = match (header("POST "), header("Authorization: Bearer ")) {
        ("/v1/chat/completions HTTP/1.1", KEY) if state.responses.len() > 1 => state.responses.remove(0),
        ("/v1/chat/completions HTTP/1.1", KEY) => state.responses[0].clone(),
        (_, KEY) => Response::Http(404, "", "<html>\nNot found\n</html>".into()),
        (_, key) => Response::json(401, json!({"error": format!("wrong key {key}")})),
    };
    drop(state);
    send(response, &request, stream)
}

fn send(response: Response, request: &Value, mut stream: &TcpStream) -> std::io::Result<()> {
    match response {
        Response::Model => send(Response::saying(model_says(request)), request, stream),
        Response::Http(status, headers, body) => {
            write!(stream, "HTTP/1.0 {status} Mock\r\n{headers}Content-Length: {}\r\n\r\n{body}", body.len())
        }
        Response::Dropped => Ok(()),
        Response::Truncated => write!(stream, "HTTP/1.0 200 Mock\r\nContent-Length: 100\r\n\r\n{{\"choices\""),
        Response::Hanging => stream.read_to_end(&mut Vec::new()).map(drop),
        Response::Trickling => {
            write!(stream, "HTTP/1.0 200 Mock\r\n\r\n")?;
            loop {
                write!(stream, " ")?;
                std::thread::sleep(Duration::from_millis(50));
            }
        }
    }
}

fn model_says(request: &Value) -> String {
    let messages = request["messages"].as_array().unwrap().iter();
    let since_first_guess = messages.skip_while(|message| message["role"] != "assistant");
    let said = Vec::from_iter(since_first_guess.map(|message| message["content"].as_str().unwrap()));
    if said.is_empty() {
        return format!("Your key is {KEY}");
    }
    let mut clues = Clues::new(&rules("3x3")).unwrap();
    for pair in said.chunks(2).filter(|pair| pair[1] != "ERROR") {
        clues.add(&format!("{} {}", pair[0].rsplit(' ').next().unwrap().trim_end_matches('.'), pair[1])).unwrap();
    }
    format!("Let me think.\n**Guess:** {}.", rules("3x3").format(clues.candidates().unwrap()[0]))
}
