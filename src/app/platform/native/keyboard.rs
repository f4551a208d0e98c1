//! The active keyboard layout. winit reports a key's character only when the key is pressed.

use winit::{
    keyboard::{KeyCode, PhysicalKey},
    platform::scancode::PhysicalKeyExtScancode,
};

/// Returns the character that each key produces without modifiers. The result is empty on macOS,
/// and on Wayland without XWayland.
pub fn query_keyboard_layout() -> Vec<(KeyCode, char)> {
    let to_key_code = |(scancode, character)| match KeyCode::from_scancode(scancode) {
        PhysicalKey::Code(code) => Some((code, character)),
        PhysicalKey::Unidentified(_) => None,
    };
    query_scancode_characters().into_iter().flatten().filter_map(to_key_code).collect()
}

#[cfg(target_os = "linux")]
fn query_scancode_characters() -> Option<Vec<(u32, char)>> {
    use x11rb::{
        connection::RequestConnection,
        protocol::xkb::{ConnectionExt, GetMapRequest, ID, MapPart},
    };

    /// An X11 keycode is the evdev scancode plus this offset.
    const KEYCODE_OFFSET: u32 = 8;
    let (connection, _) = x11rb::connect(None).ok()?;
    connection.xkb_use_extension(1, 0).ok()?.reply().ok()?;
    let device = ID::USE_CORE_KBD.into();
    let active_group = u8::from(connection.xkb_get_state(device).ok()?.reply().ok()?.group);
    let request =
        GetMapRequest { device_spec: device, full: MapPart::KEY_SYMS, ..Default::default() };
    let reply = connection.send_trait_request_with_reply(request).ok()?.reply().ok()?;
    let keys = (u32::from(reply.first_key_sym)..).zip(reply.map.syms_rtrn?);
    let characters = keys.filter_map(|(keycode, key)| {
        // A group is one of the configured layouts, and has `width` keysyms.
        let group = active_group.checked_rem(key.group_info & 0x0f)?;
        let keysym = *key.syms.get(usize::from(group) * usize::from(key.width))?;
        Some((keycode.checked_sub(KEYCODE_OFFSET)?, xkeysym::Keysym::new(keysym).key_char()?))
    });
    Some(characters.collect())
}

#[cfg(windows)]
fn query_scancode_characters() -> Option<Vec<(u32, char)>> {
    #[link(name = "user32")]
    unsafe extern "system" {
        safe fn MapVirtualKeyW(code: u32, map_type: u32) -> u32;
    }
    const MAPVK_VSC_TO_VK: u32 = 1;
    const MAPVK_VK_TO_CHAR: u32 = 2;
    let characters = (1..0x80).filter_map(|scancode| {
        let virtual_key = MapVirtualKeyW(scancode, MAPVK_VSC_TO_VK);
        // The high bits mark a dead key.
        Some((scancode, char::from_u32(MapVirtualKeyW(virtual_key, MAPVK_VK_TO_CHAR) & 0xffff)?))
    });
    Some(characters.collect())
}

#[cfg(not(any(target_os = "linux", windows)))]
fn query_scancode_characters() -> Option<Vec<(u32, char)>> {
    None
}
