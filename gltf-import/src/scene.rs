//! The tree of nodes, and where each is in a pose.

use glam::{Affine3A, DAffine3, DVec3, Mat4, Quat, Vec3};
use gltf::json::Index;

use crate::file::GltfFile;

const MAX_NODES: usize = 10_000;
/// A surveyed model may lie so far from its origin that 32 bits cannot hold its shape. It is brought back by a
/// whole number of these.
const FAR: f64 = 1000.0;

/// How one node lies within its parent.
#[derive(Clone)]
pub(crate) struct Placing {
    pub translation: Vec3,
    pub rotation: Quat,
    pub scale: Vec3,
    /// A node that is not animated may have this in place of those three.
    pub matrix: Option<Affine3A>,
    /// Of its mesh's morph targets.
    pub weights: Vec<f32>,
}

/// Every node of a file. A joint need not be in the scene that is shown.
pub(crate) struct Scene {
    /// Each node after its parent, and that parent.
    order: Vec<(usize, Option<usize>)>,
    pub placings: Vec<Placing>,
    /// The nodes of the scene that is shown.
    pub shown: Vec<usize>,
    /// The point of the file's that is the scene's origin.
    origin: DVec3,
}

/// For each node: its placing, and the transform from it to the scene.
pub(crate) struct Pose {
    pub placings: Vec<Placing>,
    pub to_scene: Vec<Affine3A>,
}

impl Scene {
    pub fn read(file: &GltfFile) -> Result<Self, String> {
        let nodes = &file.root.nodes;
        if nodes.len() > MAX_NODES {
            return Err(format!("its {} nodes are over the limit of {MAX_NODES}", nodes.len()));
        }
        let mut has_parent = vec![false; nodes.len()];
        for &child in nodes.iter().flat_map(|node| node.children.iter().flatten()) {
            file.get(child)?;
            if std::mem::replace(&mut has_parent[child.value()], true) {
                return Err(format!("node {} has two parents, or is its own ancestor", child.value()));
            }
        }
        let mut order: Vec<_> =
            (0..nodes.len()).filter(|&node| !has_parent[node]).map(|node| (node, None)).collect();
        let mut next = 0;
        while let Some(&(parent, _)) = order.get(next) {
            order.extend(nodes[parent].children.iter().flatten().map(|child| (child.value(), Some(parent))));
            next += 1;
        }
        if order.len() < nodes.len() {
            return Err("its nodes form a loop, in which one is its own ancestor".to_owned());
        }

        let scenes = &file.root.scenes;
        let mut is_shown = vec![scenes.is_empty(); nodes.len()];
        if !scenes.is_empty() {
            for &root in &file.get(file.root.scene.unwrap_or(Index::new(0)))?.nodes {
                file.get(root)?;
                is_shown[root.value()] = true;
            }
        }
        if scenes.len() > 1 {
            file.leave_out("its other scenes");
        }
        for &(node, parent) in &order {
            is_shown[node] |= parent.is_some_and(|parent| is_shown[parent]);
        }
        let placings = nodes.iter().map(|node| placing(file, node)).collect::<Result<_, _>>()?;
        let shown = (0..nodes.len()).filter(|&node| is_shown[node]).collect();
        let mut scene = Self { order, placings, shown, origin: DVec3::ZERO };
        if let Some(&first) =
            scene.shown.iter().find(|&&node| nodes[node].mesh.is_some() && nodes[node].skin.is_none())
        {
            scene.origin =
                (Vec3::from(scene.at_rest().to_scene[first].translation).as_dvec3() / FAR).round() * FAR;
        }
        Ok(scene)
    }

    pub fn at_rest(&self) -> Pose {
        self.pose(self.placings.clone())
    }

    pub fn pose(&self, placings: Vec<Placing>) -> Pose {
        let mut to_scene = vec![DAffine3::IDENTITY; placings.len()];
        let to_origin = DAffine3::from_translation(-self.origin);
        for &(node, parent) in &self.order {
            let Placing { translation, rotation, scale, matrix, .. } = placings[node];
            let own = matrix
                .unwrap_or_else(|| Affine3A::from_scale_rotation_translation(scale, rotation, translation));
            to_scene[node] = parent.map_or(to_origin, |parent| to_scene[parent]) * own.as_daffine3();
        }
        Pose { placings, to_scene: to_scene.iter().map(DAffine3::as_affine3a).collect() }
    }
}

/// More morph targets than this are left out.
pub(crate) const MAX_MORPH_TARGETS: usize = 256;

fn placing(file: &GltfFile, node: &gltf::json::Node) -> Result<Placing, String> {
    let mesh = node.mesh.map(|mesh| file.get(mesh)).transpose()?;
    let weights = node.weights.as_ref().or(mesh.and_then(|mesh| mesh.weights.as_ref()));
    Ok(Placing {
        translation: node.translation.unwrap_or_default().into(),
        rotation: rotation(node.rotation.unwrap_or_default().0),
        scale: node.scale.map_or(Vec3::ONE, Vec3::from),
        matrix: node.matrix.as_ref().map(affine),
        weights: weights.into_iter().flatten().take(MAX_MORPH_TARGETS).copied().collect(),
    })
}

pub(crate) fn affine(columns: &[f32; 16]) -> Affine3A {
    Affine3A::from_mat4(Mat4::from_cols_array(columns))
}

/// A quaternion, which once quantised or blended is not quite of unit length.
pub(crate) fn rotation(xyzw: [f32; 4]) -> Quat {
    Quat::from_vec4(glam::Vec4::from(xyzw).normalize_or(glam::Vec4::W))
}
