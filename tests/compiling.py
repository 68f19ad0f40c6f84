"""Run in the folder of converted models: train one eagerly and compiled, then export it."""

import sys

import mindspore as ms
import numpy as np


def train(model, loss_of, inputs, labels, wrap):
    optimizer = ms.nn.SGD(model.trainable_params(), 0.05)

    def forward(x, y):
        return loss_of(model(x), y)

    gradients = ms.value_and_grad(forward, None, optimizer.parameters)

    def step(x, y):
        loss, grads = gradients(x, y)
        optimizer(grads)
        return loss

    step = wrap(step)
    return [step(inputs, labels).item() for _ in range(3)]


def assert_close(got, want):
    np.testing.assert_allclose(got.asnumpy(), want.asnumpy(), rtol=1e-3, atol=1e-4)


def main(name):
    sys.path.insert(0, ".")
    import models

    draws = np.random.default_rng(0)
    is_text = name in ("Tagger", "GPT")
    values = draws.integers(0, 11, (4, 6)) if is_text else draws.normal(size=(4, 3, 8, 8))
    inputs = ms.Tensor(values, ms.int64 if is_text else ms.float32)
    eager, compiled = getattr(models, name)(), getattr(models, name)()
    shape = eager(inputs).shape
    labels = ms.Tensor(draws.integers(0, 5, shape[:1] + shape[2:]))
    compiled.load_state_dict(eager.state_dict())

    want = train(eager, models.loss_of, inputs, labels, lambda step: step)
    got = train(compiled, models.loss_of, inputs, labels, ms.jit)
    assert want[-1] < want[0]
    np.testing.assert_allclose(got, want, rtol=1e-3)
    for key, value in eager.state_dict().items():
        assert_close(compiled.state_dict()[key], value)

    ms.export(compiled.set_train(False), inputs, file_name=name, file_format="MINDIR")
    loaded, other = ms.nn.GraphCell(ms.load(f"{name}.mindir")), inputs.flip((0,))
    want = eager.set_train(False)(other)
    assert_close(loaded(other), want)
    ms.set_context(mode=ms.GRAPH_MODE)
    assert_close(compiled(other), want)
    print("agrees")


if __name__ == "__main__":
    main(sys.argv[1])
