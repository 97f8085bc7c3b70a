"""The parts of a glTF document that Gamekiln reads. Whatever else it holds is passed over."""

from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field
from pydantic.alias_generators import to_camel

Index = Annotated[int, Field(ge=0, lt=2**31)]
Number = Annotated[float, Field(gt=-1e30, lt=1e30)]
Pair = tuple[Number, Number]
Triple = tuple[Number, Number, Number]
Four = tuple[Number, Number, Number, Number]
Component = Literal[5120, 5121, 5122, 5123, 5125, 5126]


class _Part(BaseModel):
    model_config = ConfigDict(alias_generator=to_camel, defer_build=True)


class Buffer(_Part):
    uri: str | None = None
    byte_length: Index


class BufferView(_Part):
    buffer: Index
    byte_offset: Index = 0
    byte_length: Index
    byte_stride: Index = 0


class Stored(_Part):
    buffer_view: Index | None = None
    byte_offset: Index = 0
    component_type: Component = 5125


class Sparse(_Part):
    count: Index
    indices: Stored
    values: Stored


class Accessor(Stored):
    component_type: Component
    count: Index
    type: str
    normalized: bool = False
    sparse: Sparse | None = None


class Image(_Part):
    name: str | None = None
    uri: str | None = None
    buffer_view: Index | None = None


class Sampler(_Part):
    mag_filter: int | None = None
    wrap_s: Literal[10497, 33071, 33648] = 10497
    wrap_t: Literal[10497, 33071, 33648] = 10497


class Source(_Part):
    source: Index | None = None


class TextureExtensions(_Part):
    webp: Source | None = Field(None, alias="EXT_texture_webp")


class Texture(Source):
    sampler: Index | None = None
    extensions: TextureExtensions | None = None


class UvTransform(_Part):
    offset: Pair = (0, 0)
    rotation: Number = 0
    scale: Pair = (1, 1)
    tex_coord: Index | None = None


class UseExtensions(_Part):
    transform: UvTransform | None = Field(None, alias="KHR_texture_transform")


class TextureUse(_Part):
    index: Index
    tex_coord: Index = 0
    extensions: UseExtensions | None = None


class MetalRough(_Part):
    base_color_factor: Four = (1, 1, 1, 1)
    base_color_texture: TextureUse | None = None
    metallic_factor: Number = 1
    roughness_factor: Number = 1
    metallic_roughness_texture: TextureUse | None = None


class SpecularGloss(_Part):
    diffuse_factor: Four = (1, 1, 1, 1)
    diffuse_texture: TextureUse | None = None
    glossiness_factor: Number = 1


class Strength(_Part):
    emissive_strength: Number = 1


class Transmission(_Part):
    transmission_factor: Number = 0


class MaterialExtensions(_Part):
    unlit: dict[str, Any] | None = Field(None, alias="KHR_materials_unlit")
    strength: Strength | None = Field(None, alias="KHR_materials_emissive_strength")
    gloss: SpecularGloss | None = Field(None, alias="KHR_materials_pbrSpecularGlossiness")
    transmission: Transmission | None = Field(None, alias="KHR_materials_transmission")


class Material(_Part):
    name: str | None = None
    pbr_metallic_roughness: MetalRough | None = None
    normal_texture: TextureUse | None = None
    emissive_texture: TextureUse | None = None
    emissive_factor: Triple = (0, 0, 0)
    alpha_mode: Literal["OPAQUE", "MASK", "BLEND"] = "OPAQUE"
    alpha_cutoff: Number = 0.5
    double_sided: bool = False
    extensions: MaterialExtensions | None = None


class Primitive(_Part):
    attributes: dict[str, Index]
    indices: Index | None = None
    material: Index | None = None
    mode: int = 4
    targets: list[dict[str, Index]] = []


class Mesh(_Part):
    name: str | None = None
    primitives: list[Primitive] = []
    weights: list[Number] = []


class Instances(_Part):
    attributes: dict[str, Index]


class Visibility(_Part):
    visible: bool = True


class NodeExtensions(_Part):
    instances: Instances | None = Field(None, alias="EXT_mesh_gpu_instancing")
    visibility: Visibility | None = Field(None, alias="KHR_node_visibility")


class Node(_Part):
    name: str | None = None
    children: list[Index] = []
    mesh: Index | None = None
    skin: Index | None = None
    translation: Triple = (0, 0, 0)
    rotation: Four = (0, 0, 0, 1)
    scale: Triple = (1, 1, 1)
    matrix: Annotated[list[Number], Field(min_length=16, max_length=16)] | None = None
    weights: list[Number] = []
    extras: Any = None
    extensions: NodeExtensions | None = None


class Skin(_Part):
    joints: list[Index] = Field(min_length=1)
    inverse_bind_matrices: Index | None = None


class Target(_Part):
    node: Index | None = None
    path: str


class Channel(_Part):
    sampler: Index
    target: Target


class Keys(_Part):
    input: Index
    output: Index
    interpolation: Literal["LINEAR", "STEP", "CUBICSPLINE"] = "LINEAR"


class Animation(_Part):
    name: str | None = None
    channels: list[Channel] = []
    samplers: list[Keys] = []


class Scene(_Part):
    nodes: list[Index] = []


class Document(_Part):
    scene: Index = 0
    scenes: list[Scene] = []
    nodes: list[Node] = []
    meshes: list[Mesh] = []
    skins: list[Skin] = []
    animations: list[Animation] = []
    materials: list[Material] = []
    textures: list[Texture] = []
    samplers: list[Sampler] = []
    images: list[Image] = []
    accessors: list[Accessor] = []
    buffer_views: list[BufferView] = []
    buffers: list[Buffer] = []
