"""Run by Blender, in a folder that holds scene.glb and job.json. It sets the scene up for Cycles, and
then saves it as scene.blend, or renders each frame that the folder lacks."""

import json
import os

import _cycles
import bpy
import numpy

# The importer of Debian 12's Blender uses a name that Debian 12's numpy has dropped.
if "bool" not in vars(numpy):
    numpy.bool = bool

with open("job.json", encoding="utf-8") as file:
    job = json.load(file)
here = os.getcwd()

bpy.ops.wm.read_factory_settings(use_empty=True)
scene = bpy.context.scene
render = scene.render
# Some versions of the importer ignore the fraction of a rate such as 29.97, so it is set afterwards.
render.fps = max(1, round(job["fps"]))
bpy.ops.import_scene.gltf(filepath=os.path.join(here, "scene.glb"))
step = render.fps / job["fps"]
scene.camera = next(thing for thing in scene.objects if thing.type == "CAMERA")
scene.frame_start, scene.frame_end = 0, round((job["frames"] - 1) * step)
render.resolution_x, render.resolution_y = job["size"]
render.resolution_percentage = 100
render.image_settings.file_format = "PNG"
render.image_settings.color_mode = "RGB"
render.use_persistent_data = True


def choose(owner, name, *values):
    """Gives a property the first of some values that this version of Blender has."""
    for value in values:
        try:
            setattr(owner, name, value)
            return True
        except TypeError:
            pass
    return False


def use_cycles():
    render.engine = "CYCLES"
    cycles = scene.cycles
    cycles.use_denoising = _cycles.with_openimagedenoise
    # Some builds, such as Debian's, have no denoiser, and need more samples for a clean picture.
    cycles.samples = job["samples"] * (1 if cycles.use_denoising else 4)
    cycles.max_bounces = 6
    cycles.sample_clamp_indirect = 4
    cycles.caustics_reflective = cycles.caustics_refractive = False
    choose(scene.view_settings, "view_transform", "Khronos PBR Neutral", "Standard")
    preferences = bpy.context.preferences.addons["cycles"].preferences
    for kind in ("OPTIX", "CUDA", "HIP", "METAL", "ONEAPI"):
        if choose(preferences, "compute_device_type", kind):
            cards = [it for it in preferences.get_devices_for_type(kind) if it.type == kind]
            for card in cards:
                card.use = True
            if cards:
                cycles.device = "GPU"
                return


def light_the_room():
    """Wide suns cast soft shadows, and a bright ceiling gives metal something to reflect."""
    with open("scene.glb", "rb") as file:
        length = int.from_bytes(file.read(20)[12:16], "little")
        lights = json.loads(file.read(length))["extensions"]["KHR_lights_punctual"]["lights"]
    for light in lights:
        sun = bpy.data.lights[light["name"]]
        # Versions of the importer differ in how they turn lux into watts.
        sun.energy, sun.angle = light["intensity"] / 683, 0.3
    scene.world = bpy.data.worlds.new("Room")
    scene.world.use_nodes = True
    nodes, links = scene.world.node_tree.nodes, scene.world.node_tree.links
    direction, height = nodes.new("ShaderNodeTexCoord"), nodes.new("ShaderNodeSeparateXYZ")
    ramp = nodes.new("ShaderNodeValToRGB")
    low, high = ramp.color_ramp.elements
    low.position, low.color = 0.15, (0.035, 0.04, 0.06, 1)
    high.position, high.color = 0.9, (0.75, 0.8, 1, 1)
    background = next(node for node in nodes if node.type == "BACKGROUND")
    links.new(direction.outputs["Generated"], height.inputs[0])
    links.new(height.outputs[2], ramp.inputs[0])
    links.new(ramp.outputs[0], background.inputs[0])


def add_glow():
    if bpy.app.version >= (5, 0):
        tree = scene.compositing_node_group = bpy.data.node_groups.new("Glow", "CompositorNodeTree")
        tree.interface.new_socket("Image", in_out="OUTPUT", socket_type="NodeSocketColor")
        output, glare = tree.nodes.new("NodeGroupOutput"), tree.nodes.new("CompositorNodeGlare")
        glare.inputs["Type"].default_value = "Bloom"
    else:
        scene.use_nodes = True
        tree = scene.node_tree
        tree.nodes.clear()
        output, glare = tree.nodes.new("CompositorNodeComposite"), tree.nodes.new("CompositorNodeGlare")
        choose(glare, "glare_type", "BLOOM", "FOG_GLOW")
    tree.links.new(tree.nodes.new("CompositorNodeRLayers").outputs["Image"], glare.inputs[0])
    tree.links.new(glare.outputs[0], output.inputs[0])


def save_with_sound():
    editor = scene.sequence_editor_create()
    strips = editor.strips if hasattr(editor, "strips") else editor.sequences
    strips.new_sound("Sound", os.path.join(here, "scene.wav"), 1, 0)
    bpy.ops.file.pack_all()
    bpy.ops.wm.save_as_mainfile(filepath=os.path.join(here, "scene.blend"), compress=True)


def render_what_is_missing():
    for frame in range(job["frames"]):
        name = f"{frame:06}.png"
        if not os.path.exists(name):
            whole, part = divmod(frame * step, 1)
            scene.frame_set(int(whole), subframe=part)
            bpy.ops.render.render()
            # A frame gets its name only once it is whole.
            bpy.data.images["Render Result"].save_render(os.path.join(here, "unfinished.png"))
            os.replace("unfinished.png", name)


use_cycles()
light_the_room()
add_glow()
if job["saves"]:
    save_with_sound()
else:
    render_what_is_missing()
