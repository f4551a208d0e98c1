//! Runs the game on a private Xvfb display, sends input with xdotool and reads state from its log.

use std::{
    io::{BufRead, BufReader},
    process::{Child, Command, ExitStatus, Stdio},
    sync::{Arc, Mutex},
    time::{Duration, Instant},
};

use serde_json::Value;

/// Long enough that only a hang reaches it.
const TIMEOUT: Duration = Duration::from_secs(90);

#[derive(Default)]
struct Log {
    last_frame: Value,
    frame_count: usize,
    /// The text that the UI painted in the latest frame.
    ui_text: Vec<String>,
    messages: String,
}

pub struct WindowFixture {
    server: Child,
    game: Child,
    display: String,
    window_id: String,
    log: Arc<Mutex<Log>>,
}

#[track_caller]
pub fn wait_until<T>(mut poll: impl FnMut() -> Result<T, String>) -> T {
    let start = Instant::now();
    loop {
        match poll() {
            Ok(value) => return value,
            Err(state) => assert!(
                start.elapsed() < TIMEOUT,
                "timed out after {TIMEOUT:?}; last state: {state}"
            ),
        }
        std::thread::sleep(Duration::from_millis(20));
    }
}

fn run_setxkbmap(display: &str, layout: &str) {
    let status = Command::new("setxkbmap").args(["-display", display, layout]).status();
    assert!(status.expect("setxkbmap is required; scripts/test installs it").success());
}

impl WindowFixture {
    pub fn launch(command: Command, arguments: &str, backend: &str) -> Self {
        Self::launch_with_layout(command, arguments, backend, "us")
    }

    pub fn launch_with_layout(
        mut command: Command,
        arguments: &str,
        backend: &str,
        keyboard_layout: &str,
    ) -> Self {
        let mut server = Command::new("Xvfb")
            .args(["-displayfd", "1", "-screen", "0", "800x600x24", "-nolisten", "tcp", "-noreset"])
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .expect("Xvfb is required; scripts/test installs it");
        let display_number =
            BufReader::new(server.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let display = format!(":{display_number}");
        run_setxkbmap(&display, keyboard_layout);
        let mut game = command
            .args(arguments.split_whitespace())
            .envs([
                ("DISPLAY", &*display),
                ("WGPU_BACKEND", backend),
                ("RUST_LOG", "scanwave=debug"),
            ])
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        let (lines, log) = (BufReader::new(game.stderr.take().unwrap()).lines(), Arc::default());
        let mut fixture =
            Self { server, game, display, window_id: String::new(), log: Arc::clone(&log) };
        std::thread::spawn(move || {
            for line in lines.map_while(Result::ok) {
                let mut log = log.lock().unwrap();
                if let Some((_, json)) = line.split_once("] frame ") {
                    log.last_frame = serde_json::from_str(json).unwrap();
                    log.frame_count += 1;
                } else if let Some((_, json)) = line.split_once("] text ") {
                    log.ui_text = serde_json::from_str(json).unwrap();
                } else {
                    log.messages += &(line + "\n");
                }
            }
        });
        fixture.wait_for_frame(|frame| frame["triangles"].as_u64() > Some(0));
        fixture.window_id = fixture.run_xdotool("search --name ^scanwave").trim().into();
        fixture.run_xdotool("windowfocus --sync WINDOW");
        fixture
    }

    /// Replaces `WINDOW` in `arguments` with the game's window ID.
    pub fn run_xdotool(&self, arguments: &str) -> String {
        let output = Command::new("xdotool")
            .args(arguments.replace("WINDOW", &self.window_id).split_whitespace())
            .env("DISPLAY", &self.display)
            .output()
            .expect("xdotool is required; scripts/test installs it");
        assert!(output.status.success(), "xdotool {arguments}: {output:?}");
        String::from_utf8(output.stdout).unwrap()
    }

    pub fn get_display(&self) -> &str {
        &self.display
    }

    pub fn set_keyboard_layout(&self, layout: &str) {
        run_setxkbmap(&self.display, layout);
    }

    /// Waits until the UI paints a text that starts with `expected_prefix`.
    #[track_caller]
    pub fn wait_for_ui_text(&self, expected_prefix: &str) {
        self.wait_for_log(|log| {
            log.ui_text.iter().any(|text| text.starts_with(expected_prefix)).then_some(())
        });
    }

    /// Returns the messages since the last successful [`Self::wait_for_log_line`].
    pub fn get_messages(&self) -> String {
        self.log.lock().unwrap().messages.clone()
    }

    /// Returns the latest logged frame once it satisfies `predicate`.
    #[track_caller]
    pub fn wait_for_frame(&self, predicate: impl Fn(&Value) -> bool) -> Value {
        self.wait_for_log(|log| predicate(&log.last_frame).then(|| log.last_frame.clone()))
    }

    #[track_caller]
    pub fn wait_for_log_line(&self, expected_text: &str) {
        self.wait_for_log(|log| log.messages.contains(expected_text).then(|| log.messages.clear()));
    }

    /// Waits for at least six more frames, and returns the latest.
    #[track_caller]
    pub fn wait_for_later_frame(&self) -> Value {
        let frame_count = self.get_frame_count();
        self.wait_for_log(|log| (log.frame_count > frame_count + 5).then(|| log.last_frame.clone()))
    }

    pub fn get_frame_count(&self) -> usize {
        self.log.lock().unwrap().frame_count
    }

    #[track_caller]
    fn wait_for_log<T>(&self, poll: impl Fn(&mut Log) -> Option<T>) -> T {
        wait_until(|| {
            let mut log = self.log.lock().unwrap();
            poll(&mut log)
                .ok_or_else(|| format!("{}\n{:?}\n{}", log.last_frame, log.ui_text, log.messages))
        })
    }

    pub fn quit_from_menu(&mut self) -> ExitStatus {
        self.run_xdotool("key Escape");
        self.wait_for_frame(|frame| frame["pause"] == 1.0);
        self.run_xdotool("key Up key Return");
        wait_until(|| self.game.try_wait().unwrap().ok_or("still running".into()))
    }
}

impl Drop for WindowFixture {
    fn drop(&mut self) {
        _ = (self.game.kill(), self.game.wait());
        // On SIGTERM, unlike SIGKILL, Xvfb removes its socket.
        _ = Command::new("sh").args(["-c", &format!("kill {}", self.server.id())]).status();
        _ = self.server.wait();
    }
}
