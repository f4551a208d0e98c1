//! Compares a Rust uniform struct with the WGSL struct of the same name.

use std::fmt::Debug;

use encase::ShaderType;

use super::shaders::Shaders;

/// Asserts that `T` has the field names, field order and size that the linked shader declares.
#[track_caller]
pub(crate) fn assert_uniform_layout<T: ShaderType + Default + Debug>(
    shaders: &Shaders,
    shader_name: &str,
) {
    // Pretty `Debug` output has the struct's name, then its own fields at one level of indentation.
    let text = format!("{:#?}", T::default());
    let struct_name = text.split(' ').next();
    let lines = text.lines().filter_map(|line| line.strip_prefix("    ")?.split_once(": "));
    let field_names: Vec<_> = lines.map(|line| line.0).filter(|name| !name.contains(' ')).collect();

    let module = naga::front::wgsl::parse_str(&shaders.link(shader_name).unwrap()).unwrap();
    let wgsl_type = module.types.iter().find(|(_, ty)| ty.name.as_deref() == struct_name);
    let Some(naga::TypeInner::Struct { members, span }) = wgsl_type.map(|(_, ty)| &ty.inner) else {
        panic!("{shader_name}.wgsl has no struct {struct_name:?}");
    };
    let member_names: Vec<_> = members.iter().filter_map(|member| member.name.as_deref()).collect();
    assert_eq!((field_names, T::min_size().get()), (member_names, u64::from(*span)));
}
