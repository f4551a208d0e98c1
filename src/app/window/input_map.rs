//! Maps keyboard and mouse events to actions and to movement.

use glam::Vec2;
use winit::{
    event::{KeyEvent, MouseButton, WindowEvent},
    keyboard::{KeyCode, PhysicalKey},
};

use crate::{
    app::{
        config::{ControlSettings, Key, KeySettings},
        state::PlayerAction,
    },
    game::MoveInput,
};

/// At a sensitivity of 1.
const RADIANS_PER_MOUSE_COUNT: f32 = 0.0018;

#[derive(Clone, Copy)]
pub(super) enum InputAction {
    Pause,
    TogglePause,
    ToggleInspector,
    ToggleFullscreen,
    TakeScreenshot,
    OpenLevel,
    /// Moves by this offset in the list of views.
    CycleView(isize),
    Player(PlayerAction),
}

/// The state that decides what an event means.
pub(super) struct InputContext<'a> {
    pub keys: &'a KeySettings,
    pub is_typing: bool,
    pub is_menu_open: bool,
    pub is_inspector_open: bool,
    pub is_pointer_over_ui: bool,
    pub is_mouse_captured: bool,
}

#[derive(Default)]
pub(super) struct InputMap {
    held_keys: Vec<KeyCode>,
    /// Set by the first click in the game. The mouse is then captured whenever no UI is open.
    is_mouse_look_enabled: bool,
    /// The right button captures the mouse while the inspector is open too.
    is_right_button_down: bool,
    has_focus: bool,
}

impl InputMap {
    pub fn map_event(
        &mut self,
        event: &WindowEvent,
        context: &InputContext<'_>,
    ) -> Option<InputAction> {
        match event {
            WindowEvent::Focused(has_focus) => self.map_focus_change(*has_focus),
            // Synthetic events report keys that were already down when the window got the focus.
            WindowEvent::KeyboardInput { event, is_synthetic: false, .. } => {
                self.map_key_event(event, context)
            }
            WindowEvent::MouseInput { state, button, .. } => {
                self.map_mouse_button(*button, state.is_pressed(), context)
            }
            _ => None,
        }
    }

    pub fn get_move_input(&self, keys: &KeySettings) -> MoveInput {
        let get_axis = |positive, negative| {
            f32::from(i8::from(self.is_key_held(positive)) - i8::from(self.is_key_held(negative)))
        };
        MoveInput {
            walk: Vec2::new(get_axis(keys.right, keys.left), get_axis(keys.forward, keys.back)),
            rise: get_axis(keys.jump, keys.descend),
            sprint: self.is_key_held(keys.sprint),
        }
    }

    pub fn should_capture_mouse(&self, is_menu_open: bool, is_inspector_open: bool) -> bool {
        !is_menu_open
            && (self.is_right_button_down || (self.is_mouse_look_enabled && !is_inspector_open))
    }

    fn is_key_held(&self, Key(code): Key) -> bool {
        self.held_keys.contains(&code)
    }

    fn map_focus_change(&mut self, has_focus: bool) -> Option<InputAction> {
        // Without the focus, the window receives no release events.
        self.held_keys.clear();
        self.is_right_button_down = false;
        let had_focus = std::mem::replace(&mut self.has_focus, has_focus);
        (had_focus && !has_focus).then_some(InputAction::Pause)
    }

    fn map_key_event(
        &mut self,
        event: &KeyEvent,
        &InputContext { keys, is_typing, .. }: &InputContext<'_>,
    ) -> Option<InputAction> {
        let PhysicalKey::Code(code) = event.physical_key else { return None };
        if !event.state.is_pressed() {
            self.held_keys.retain(|held_key| *held_key != code);
            return None;
        }
        if event.repeat || is_typing {
            return None;
        }
        self.held_keys.push(code);
        let view_offset = if self.is_key_held(keys.sprint) { -1 } else { 1 };
        // If several actions are bound to one key, the first takes precedence.
        let bindings = [
            (keys.pause, InputAction::TogglePause),
            (keys.panel, InputAction::ToggleInspector),
            (keys.screenshot, InputAction::TakeScreenshot),
            (keys.open, InputAction::OpenLevel),
            (keys.fullscreen, InputAction::ToggleFullscreen),
            (keys.next_view, InputAction::CycleView(view_offset)),
            (keys.scan, InputAction::Player(PlayerAction::Scan)),
            (keys.jump, InputAction::Player(PlayerAction::Jump)),
            (keys.fly, InputAction::Player(PlayerAction::ToggleFlying)),
            (keys.respawn, InputAction::Player(PlayerAction::Respawn)),
        ];
        bindings.into_iter().find_map(|(key, action)| (key == Key(code)).then_some(action))
    }

    fn map_mouse_button(
        &mut self,
        button: MouseButton,
        is_pressed: bool,
        context: &InputContext<'_>,
    ) -> Option<InputAction> {
        let is_over_inspector = context.is_inspector_open && context.is_pointer_over_ui;
        let is_game_click = is_pressed && !is_over_inspector && !context.is_menu_open;
        match button {
            MouseButton::Right => self.is_right_button_down = is_game_click,
            MouseButton::Left if is_game_click && context.is_mouse_captured => {
                return Some(InputAction::Player(PlayerAction::ScanAtAim));
            }
            MouseButton::Left if is_game_click && !context.is_inspector_open => {
                self.is_mouse_look_enabled = true;
            }
            _ => {}
        }
        None
    }
}

/// Converts raw mouse motion to changes of yaw and pitch, in radians.
pub(super) fn map_mouse_motion(delta_counts: Vec2, controls: &ControlSettings) -> Vec2 {
    let signs = Vec2::new(1.0, if controls.invert_y { -1.0 } else { 1.0 });
    delta_counts * signs * controls.sensitivity * RADIANS_PER_MOUSE_COUNT
}
