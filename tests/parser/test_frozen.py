"""The 8-bit products of training, against exact ones."""

import pytest

torch = pytest.importorskip("torch")

from depie.parser.frozen import Rounded  # noqa: E402


@pytest.mark.parametrize("seed", range(5))
def test_products_and_gradients_are_close_though_one_unit_is_far_larger(seed):
    torch.manual_seed(seed)
    weight, gradient = torch.randn(48, 64), torch.randn(32, 48)
    weight[:, 7] /= 100
    gradient[-1] = 0  # padding
    product = Rounded(weight)
    for _ in range(2):
        x = torch.randn(32, 64)
        x[:, 7] *= 100
        before = x.clone(), gradient.clone()
        y = product(x.requires_grad_())
        y.backward(gradient)
        for found, exact in ((y, x @ weight.T), (x.grad, gradient @ weight)):
            assert (found - exact).norm() < 0.04 * exact.norm()
        assert all(map(torch.equal, (x, gradient), before))
