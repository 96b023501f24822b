"""Search by thumbnail, with a CLIP that is a few kilobytes large and has been taught three colours."""

import asyncio
import shutil

import pytest

from cli.processes.application import encoder_service
from cli.processes.ports import free_port
from cli.processes.supervisor import Supervisor
from cli.provision.models import ensure_models
from jobs.encoder.catalogue import pictures_folder
from jobs.encoder.pictures import Lens
from tests.support.models import add_model, candidates, glb

pytestmark = pytest.mark.slow

COLOURS = {"red": (1, 0, 0), "green": (0, 1, 0), "blue": (0, 0, 1)}


def train_clip(folder):
    import torch
    import transformers
    from PIL import Image, ImageDraw
    from tokenizers import Tokenizer, models, pre_tokenizers, processors

    torch.manual_seed(0)
    words = Tokenizer(models.WordLevel({each: at for at, each in enumerate(["?", *COLOURS, "end"])}, "?"))
    words.pre_tokenizer = pre_tokenizers.Whitespace()
    words.post_processor = processors.TemplateProcessing(single="$A end", special_tokens=[("end", 4)])
    tokenizer, processor = (
        transformers.PreTrainedTokenizerFast(tokenizer_object=words),
        transformers.CLIPImageProcessor(),
    )
    small = {"hidden_size": 32, "intermediate_size": 32, "num_hidden_layers": 1, "num_attention_heads": 2}
    towers = {
        "text_config": small | {"vocab_size": 5, "eos_token_id": 4},
        "vision_config": small | {"image_size": 16, "patch_size": 8},
    }
    model = transformers.CLIPModel(transformers.CLIPConfig(projection_dim=16, **towers))
    lens, optimiser = (
        Lens(side=16, mean=processor.image_mean, spread=processor.image_std),
        torch.optim.Adam(model.parameters(), 3e-3),
    )
    said = tokenizer([f"a 3D model of {each}" for each in COLOURS], return_tensors="pt")["input_ids"]

    def seen(colour, brightness):
        picture = Image.new("RGB", (64, 64), "white")
        ImageDraw.Draw(picture).ellipse((3, 3, 60, 60), tuple(brightness * each for each in colour))
        return torch.from_numpy(lens.pixels(picture))

    for brightness in range(130, 250):
        optimiser.zero_grad()
        pixels = torch.cat([seen(each, brightness) for each in COLOURS.values()])
        model(input_ids=said, pixel_values=pixels, return_loss=True).loss.backward()
        optimiser.step()
    for part in (model, tokenizer, processor):
        part.save_pretrained(folder)


async def test_a_model_whose_name_says_nothing_is_found_by_its_thumbnail(product, variant, tmp_path):
    await asyncio.to_thread(train_clip, tmp_path / "clip")
    own = {"picture_model": str(tmp_path / "clip"), "encoder_url": f"http://127.0.0.1:{free_port()}"}
    settings, supervisor = product.settings.model_copy(update=own | {"home": tmp_path}), Supervisor(tmp_path)
    try:
        ensure_models(settings)
        supervisor.start(encoder_service(settings))
        author = await variant(**own).author()
        for at, colour in enumerate(COLOURS.values()):
            await add_model(author, f"untitled-{at}.glb", glb(colour=colour))
        found = [(await candidates(author, each))[:1] for each in COLOURS]
        assert found == [[f"Untitled {at}"] for at in range(3)]
    finally:
        supervisor.stop_everything(last=())
        shutil.rmtree(pictures_folder(settings), ignore_errors=True)
