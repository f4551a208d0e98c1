//! Valid files, truncated and mutated from a fixed seed: each loads as a valid level or is rejected, and none panics.

use proptest::{prelude::*, sample::Index, test_runner::RngSeed};
use serde_json::{Value, json};

use crate::{
    gltf::{collect_world_triangles, create_textured_triangle, create_triangle_encodings},
    support::{GltfFile, load_level_bytes},
};

const OBJ: &str = "v 0 0 0 1 0 0\nv 3 0 0\nv 3 3 0\nv 2 1 0\nv 0 3 0\nvt 0 1\nvn 0 0 1\ns 1\n\
    usemtl a\nf 1 2 3 4 5\nf -1/1/1 -2/1/1 \\\n-3/1/1\nl 1 2\nf 1//1 2//1 3//1 # end\n";

fn generate_gltf_files() -> impl Strategy<Value = GltfFile> {
    let files: Vec<_> = create_triangle_encodings()
        .into_iter()
        .map(|(_, file)| file)
        .chain([create_textured_triangle()])
        .collect();
    any::<Index>().prop_map(move |index| index.get(&files).clone())
}

fn collect_json_pointers(value: &Value, location: String) -> Vec<String> {
    let children: Vec<_> = match value {
        Value::Array(items) => (0..).map(|index: u32| index.to_string()).zip(items).collect(),
        Value::Object(fields) => fields.iter().map(|(key, value)| (key.clone(), value)).collect(),
        _ => vec![],
    };
    let descendants = children
        .into_iter()
        .flat_map(|(key, child)| collect_json_pointers(child, format!("{location}/{key}")));
    descendants.chain([location.clone()]).collect()
}

fn assert_valid_or_rejected(name: &str, bytes: &[u8]) {
    if let Ok(level) = load_level_bytes(name, bytes) {
        let vertices = collect_world_triangles(&level).concat();
        assert!(
            !vertices.is_empty()
                && vertices.iter().all(|&vertex| level.bounds.compute_distance_to(vertex) == 0.0)
        );
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 3000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Default::default()
    })]

    #[test]
    fn mutated_glb_bytes_never_panic(file in generate_gltf_files(), mutations: [(Index, u8); 2], truncation: Option<Index>) {
        let mut bytes = file.to_glb();
        mutations.iter().for_each(|(location, byte)| *location.get_mut(&mut bytes) = *byte);
        assert_valid_or_rejected("a.glb", &bytes[..truncation.map_or(bytes.len(), |truncation| truncation.index(bytes.len()))]);
    }

    #[test]
    fn mutated_gltf_values_never_panic(mut file in generate_gltf_files(), mutations: [(Index, Index); 2]) {
        let edge_values = json!([0, 1, 2, 3, 4, 255, 5120, 5125, -1, 0.5, 1e38, u32::MAX, u64::MAX, null, [], {}, "MAT4", "SCALAR"]);
        for (location, value) in mutations {
            let pointer = location.get(&collect_json_pointers(&file.json, String::new())).clone();
            *file.json.pointer_mut(&pointer).unwrap() = value.get(edge_values.as_array().unwrap()).clone();
        }
        assert_valid_or_rejected("a.glb", &file.to_glb());
    }

    #[test]
    fn mutated_obj_bytes_never_panic(mutations: [(Index, Index); 3], truncation: Option<Index>) {
        let mut bytes = OBJ.as_bytes().to_vec();
        mutations.iter().for_each(|(location, byte)| *location.get_mut(&mut bytes) = *byte.get(b"0129-./ \n\r\\#efvn\xff\0"));
        assert_valid_or_rejected("a.obj", &bytes[..truncation.map_or(bytes.len(), |truncation| truncation.index(bytes.len()))]);
    }
}
