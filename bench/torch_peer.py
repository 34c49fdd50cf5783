"""ResNet-50 on a GPU, beside PyTorch's eager mode with cuDNN. Both compute in strict FLOAT32."""

from functools import partial
from importlib import import_module

from contest import Entrant, Setting, Times, measure_rows, print_table, race
from networks import TURN_MS, batch_of, check_close, enter_runvx
from runners import time_calls
from workloads import Image

BATCHES = {"batch 1": 1, "batch 32": 32}


def measure(setting: Setting, row: str) -> Times:
    torch, torchvision = import_module("torch"), import_module("torchvision")
    torch.backends.cudnn.allow_tf32 = torch.backends.cuda.matmul.allow_tf32 = False
    torch.backends.cudnn.benchmark = True
    torch.manual_seed(0)
    torch.set_grad_enabled(False)
    batch = batch_of(BATCHES[row], 224, 224)
    network, images = torchvision.models.resnet50().cuda(), torch.tensor(batch).cuda()
    for _ in range(50):  # of training mode, so that normalisation keeps the random layers in scale
        network(torch.randn(8, 3, 224, 224).cuda() + images[:1])
    model = setting.folder / "resnet50.onnx"
    torch.onnx.export(network.eval(), (images,), model, dynamo=False)

    def frame() -> None:
        network(images)
        torch.cuda.synchronize()

    def trial() -> tuple[list[Image], float]:
        return [network(images).cpu().numpy()], time_calls(frame, 5)

    ours = enter_runvx(setting.ours, model, batch, 1, setting.folder)
    peer = Entrant("PyTorch", trial, partial(time_calls, frame))
    return race(row, [ours, peer], check_close, setting, TURN_MS)


def run(setting: Setting) -> bool:
    try:
        results = measure_rows(BATCHES, partial(measure, setting))
    except ImportError as error:
        print(f"PyTorch: skipped: {error}")
        return True
    print_table("ResNet-50, wall ms", results)
    return all(results.values())
