"""A seed gives PyTorch's numbers, and leaves the stream where PyTorch leaves it."""

import json
from pathlib import Path
from textwrap import dedent

import pytest

from converting import assert_agrees, convert, execute_converted
from harness import assert_same

FLOATS = "torch.float32, torch.float64, torch.float16, torch.bfloat16"
INTEGERS = "torch.int64, torch.int32, torch.int16, torch.uint8, torch.int8"
REAL, COMPLEX = f"{FLOATS}, {INTEGERS}, torch.bool", f"{FLOATS}, torch.complex64, torch.complex128"
TARGETS = """
def targets(dtype):
    for shape in (), (0, 2), (3,), (4, 4), (5, 7), (3, 4, 8):
        yield torch.zeros(shape, dtype=dtype)
    if dtype == torch.bfloat16:
        return  # MindSpore cannot write to a view of one
    yield torch.zeros(3, 4, 5, dtype=dtype).permute(2, 0, 1)
    yield torch.zeros(6, 9, dtype=dtype)[:, 2:7]
    yield torch.zeros(6, 9, dtype=dtype)[:, 2:7].t()
    yield torch.zeros(20, 1, dtype=dtype).t()
"""


def assert_draws_agree(source, **options):
    body = f"torch.manual_seed(7)\nresult = []\n{dedent(source)}\n"
    assert_agrees(body + "result.append(torch.get_rng_state())", style="exact", **options)


@pytest.mark.parametrize(
    ("draw", "dtypes"),
    [
        ("torch.rand(x.shape, dtype=dtype)", COMPLEX),
        ("torch.randn(x.shape, dtype=dtype)", COMPLEX),
        ("torch.rand_like(x)", COMPLEX),
        ("torch.randn_like(x)", COMPLEX),
        ("torch.randint(-3, 100, x.shape, dtype=dtype)", f"{FLOATS}, torch.int64, torch.int8"),
        ("torch.randint(2**28, x.shape, dtype=dtype)", "torch.int32, torch.float64"),
        ("torch.randint_like(x, 2)", REAL),
        ("torch.normal(2, 3, x.shape, dtype=dtype)", FLOATS),
        ("torch.normal(x + 1, 3)", "torch.float32, torch.float64"),
        ("torch.normal(1, x + 2)", "torch.float32, torch.float64"),
        ("torch.normal(x - 1, x + 2)", "torch.float32, torch.float64"),
        ("torch.bernoulli(x + 0.25)", FLOATS),
        ("torch.bernoulli(x, 0.3)", FLOATS),
        ("torch.poisson(torch.rand_like(x) * 25)", "torch.float32, torch.float64"),
        (
            "torch.binomial(x + 60, torch.rand_like(x))",
            "torch.float32, torch.float64",
        ),
        ("x.uniform_(-2, 3)", COMPLEX),
        ("x.normal_(1, 2)", FLOATS),
        ("x.random_()", REAL),
        ("x.random_(5)", f"{FLOATS}, {INTEGERS}"),
        ("x.random_(1, None)", f"{FLOATS}, {INTEGERS}"),
        ("x.random_(-2**63, None)", "torch.int64"),
        ("x.bernoulli_(0.3)", REAL),
        ("x.bernoulli_(torch.rand(x.shape[-1:]))", "torch.float64, torch.bool"),
        ("x.exponential_(3)", FLOATS),
        ("x.geometric_(0.2)", f"{FLOATS}, torch.int64"),
        ("x.cauchy_(1, 2)", FLOATS),
        ("x.log_normal_(0.5, 0.3)", FLOATS),
        ("F.dropout(x + 1, 0.5)", FLOATS),
        ("F.dropout(x.fill_(1), 0.3)", "torch.float32, torch.float64"),
        ("F.dropout(x.fill_(1), 0.3, inplace=True)", "torch.float32"),
        ("F.alpha_dropout(x.fill_(1), 0.3, True)", "torch.float32, torch.float64"),
        ("F.rrelu(torch.randn(x.shape, dtype=dtype), training=True)", "torch.float32"),
        ("nn.init.uniform_(x, -0.1, 0.1)", FLOATS),
        ("nn.init.normal_(x, 0, 0.02)", FLOATS),
        ("nn.init.trunc_normal_(x, 0.2, 1, -1, 1)", "torch.float32, torch.float64"),
        ("nn.init.trunc_normal_(x, 0, 1, 1, 2)", "torch.float32, torch.float64"),
    ],
)
def test_elementwise_draws(draw, dtypes):
    # MindSpore's `x + 1` is contiguous, where PyTorch's keeps the order of the axes of x.
    draw = draw.replace("x + 1,", "x.contiguous() + 1,")
    assert_draws_agree(f"""{TARGETS}
for dtype in [{dtypes}]:
    for x in targets(dtype):
        drawn = {draw}
        result += [str(drawn.dtype == dtype), drawn.float() if dtype == torch.bfloat16 else drawn]
""")


@pytest.mark.parametrize(
    "draws",
    [
        "[torch.randperm(n) for n in (0, 1, 2, 3, 3, 3, 10, 10, 700, 5000)]",
        "[torch.randn(40001), torch.rand(40001), F.dropout(torch.ones(40001), 0.1)]",
        "[torch.poisson(torch.rand(9000) * 40), torch.poisson(torch.tensor([0.0, 1e6]))]",
        "[torch.binomial(torch.randint(200, (9000,)).float(), torch.rand(9000))]",
        "[torch.multinomial(torch.rand(s), n, r) for s in [(9,), (3, 9), (20, 5)]"
        " for n in (1, 4) for r in (False, True)]",
        "[torch.multinomial(torch.rand(9, 3).double().t(), n, n > 5) for n in (1, 2, 50)]",
        "[F.gumbel_softmax(torch.randn(4, 9), 0.5, hard) for hard in (False, True)]",
        "[F.fractional_max_pool2d(torch.randn(2, 3, 9, 11), 2, (4, 6))]",
        "[F.fractional_max_pool3d(torch.randn(2, 2, 7, 8, 9), 2, (3, 4, 5))]",
        "[f(torch.ones(4, 5, 3, 2, 2)[cut], 0.4, True) for f, cut in [(F.dropout3d, ...),"
        " (F.dropout3d, 0), (F.dropout2d, 0), (F.dropout1d, (0, 0)), (F.dropout1d, (0, 0, 0)),"
        " (F.feature_alpha_dropout, 0)]]",
        "[F.dropout(torch.ones(1, 5).expand(4, 5), p) for p in (0.0, 0.5, 1.0)]",
        "[fill(torch.empty(s)) for s in [(3, 4), (9, 2, 2), (4, 3, 3)] for fill in"
        " (nn.init.orthogonal_, nn.init.xavier_uniform_, nn.init.xavier_normal_,"
        " nn.init.kaiming_uniform_, nn.init.kaiming_normal_)]",
        "[f(torch.rand(s))[1].shape for f in (torch.svd_lowrank, torch.pca_lowrank)"
        " for s in [(9, 7), (2, 4, 8)]]",
        "[nn.init.sparse_(torch.empty(8, 5), 0.4)]",
        "[torch.rand(2, generator=g) for g in (torch.Generator(),"
        " torch.Generator().manual_seed(-5),"
        " torch.Generator().manual_seed(2**40 + 1), torch.default_generator.clone_state())]",
        "[torch.get_rng_state(), torch.rand(624), torch.get_rng_state(), torch.rand(1)]",
    ],
)
def test_other_draws(draws):
    assert_draws_agree(f"result += {draws}")


@pytest.mark.parametrize(
    ("layer", "call"),
    [
        ("Linear(5, 4)", "x"),
        ("Bilinear(5, 5, 2)", "x, x"),
        ("LazyLinear(4)", "x"),
        ("Conv1d(3, 6, 2, groups=3)", "x"),
        ("Conv2d(2, 3, 2, bias=False)", "x"),
        ("Conv3d(1, 2, 2)", "x[None]"),
        ("LazyConv1d(2, 2)", "x"),
        ("ConvTranspose1d(3, 4, 2)", "x"),
        ("ConvTranspose2d(2, 4, 2, groups=2)", "x"),
        ("Embedding(6, 5, padding_idx=1)", "torch.arange(6)"),
        ("EmbeddingBag(6, 5)", "torch.arange(6)[None]"),
        ("RReLU()", "x"),
        ("FractionalMaxPool2d(2, (2, 3))", "x"),
        ("RNNCell(5, 4)", "x[0]"),
        ("GRUCell(5, 4)", "x[0]"),
        ("LSTMCell(5, 4)", "x[0]"),
        ("RNN(5, 4, 3, dropout=0.3, batch_first=True)", "x"),
        ("GRU(5, 4, 2, dropout=0.3, bidirectional=True)", "x"),
        ("GRU(5, 4, 2, dropout=0.3, batch_first=True)", "x"),
        ("LSTM(5, 4, 3, dropout=0.3)", "x"),
        ("LSTM(5, 4, 2, dropout=0.3, batch_first=True)", "x"),
        ("LSTM(5, 4, 2, dropout=0.3, batch_first=True, bidirectional=True)", "x"),
        ("LSTM(5, 4, 2, dropout=0.3, proj_size=3)", "x"),
        ("LSTM(5, 4, 2, dropout=0.3)", "nn.utils.rnn.pack_sequence([x[0], x[1, :2]])"),
        ("MultiheadAttention(6, 2, 0.3)", "y, y, y"),
        ("MultiheadAttention(6, 2, 0.3, batch_first=True)", "y, y, y, need_weights=False"),
        ("MultiheadAttention(6, 2, 0.3, add_bias_kv=True, kdim=5, vdim=5)", "y, x, x"),
        ("TransformerEncoderLayer(6, 2, 8, 0.3)", "y"),
        ("TransformerEncoderLayer(6, 2, 8, 0.3, batch_first=True, norm_first=True)", "y"),
        ("TransformerDecoderLayer(6, 2, 8, 0.3, 'gelu', batch_first=True)", "y, y"),
        ("Transformer(6, 2, 2, 2, 8, 0.3)", "y, y"),
        ("Transformer(6, 2, 2, 1, 8, 0.3, batch_first=True)", "y, y"),
        ("AdaptiveLogSoftmaxWithLoss(5, 8, [3, 5], 2.0)", "x[0], torch.tensor([0, 4, 7])"),
        ("utils.spectral_norm(nn.Linear(5, 4))", "x"),
        ("utils.parametrizations.spectral_norm(nn.Linear(5, 4))", "x"),
    ],
)
def test_default_weights_and_dropout_in_and_after_a_layer(layer, call):
    assert_draws_agree(f"""
        x, y = torch.randn(2, 3, 5), torch.randn(2, 3, 6)
        layer = nn.{layer}
        output = layer({call})
        while isinstance(output, tuple):
            output = output[0]
        result += [dict(sorted(layer.state_dict().items())), output, F.dropout(output, 0.5)]
    """)


@pytest.mark.parametrize("workers", [0, 2])
@pytest.mark.parametrize(
    "options",
    [
        "shuffle=True",
        "shuffle=True, drop_last=True, generator=own",
        "sampler=data.RandomSampler(rows, num_samples=25)",
        "sampler=data.RandomSampler(rows, True, 70, own)",
        "sampler=data.SubsetRandomSampler([1, 3, 4, 8, 9])",
        "sampler=data.WeightedRandomSampler(torch.rand(10), 12)",
        "sampler=data.WeightedRandomSampler(torch.rand(10), 6, False)",
        "sampler=data.DistributedSampler(rows, 3, 1, seed=4)",
        "shuffle=True, persistent_workers=workers > 0",
    ],
)
def test_loaders(options, workers):
    assert_draws_agree(f"""
        import random
        from torch.utils import data

        class Noisy(data.Dataset):
            def __len__(self):
                return 10

            def __getitem__(self, index):
                return index, torch.rand(2), random.random(), np.random.rand()

        random.seed(0)
        rows, own, workers = Noisy(), torch.Generator().manual_seed(1), {workers}
        loader = data.DataLoader(rows, 2, num_workers=workers, {options})
        for epoch in range(2):
            result.append(torch.rand(1))
            batches = iter(loader)
            result.append(torch.rand(1))
            result += [[batch, torch.rand(1)] for batch in batches]
        result.append(own.get_state())
    """)


def test_splits_and_forked_workers():
    assert_draws_agree("""
        from torch.utils import data

        rows = data.TensorDataset(torch.arange(20))
        parts = data.random_split(rows, [0.7, 0.3])
        parts += data.random_split(rows, [5, 15], torch.Generator().manual_seed(42))
        result += [part.indices for part in parts]

        class Seeds(data.Dataset):
            def __len__(self):
                return 4

            def __getitem__(self, index):
                return index, data.get_worker_info().seed, np.random.rand()

        options = dict(num_workers=2, multiprocessing_context="fork", collate_fn=list)
        loader = data.DataLoader(Seeds(), 2, shuffle=True, **options)
        result += list(loader) + list(loader)
    """)


def test_torchvisions_transforms():
    script = Path(__file__).parents[2] / "fixtures" / "stored" / "torchvision_draws.py"
    recorded = json.loads(script.with_suffix(".json").read_text())
    assert_same(recorded, execute_converted(convert(script.read_text()).output), atol=2e-3)


MODELS = {
    "cnn": """
        body = nn.Sequential(
            nn.Unflatten(1, (1, 6)), nn.Conv2d(1, 4, 3), nn.BatchNorm2d(4), nn.ReLU(),
            nn.Dropout2d(0.2), nn.MaxPool2d(2), nn.Flatten(), nn.Dropout(0.3), nn.Linear(24, 8),
        )
        features = body
    """,
    "lstm": """
        body = nn.LSTM(8, 8, 2, dropout=0.3, batch_first=True)
        features = lambda x: F.dropout(body(x)[0], 0.2)[:, -1]
    """,
    "transformer": """
        body = nn.TransformerEncoder(nn.TransformerEncoderLayer(8, 2, 16, batch_first=True), 2)
        features = lambda x: body(x).mean(1)
    """,
}


@pytest.mark.parametrize("model", MODELS)
def test_training_gives_the_originals_losses(model):
    assert_draws_agree(
        dedent(MODELS[model])
        + dedent("""
            from torch.utils.data import DataLoader, TensorDataset, random_split

            embedding, head = nn.Embedding(11, 8), nn.Linear(8, 3)
            rows = TensorDataset(torch.randint(11, (20, 6)), torch.randint(3, (20,)))
            loader = DataLoader(random_split(rows, [12, 8])[0], batch_size=4, shuffle=True)
            weights = [*embedding.parameters(), *body.parameters(), *head.parameters()]
            optimizer = torch.optim.SGD(weights, lr=0.1, momentum=0.9)
            for epoch in range(2):
                for tokens, labels in loader:
                    optimizer.zero_grad()
                    loss = F.cross_entropy(head(features(embedding(tokens))), labels)
                    loss.backward()
                    optimizer.step()
                    result.append(loss.item())
        """)
    )
