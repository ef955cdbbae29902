from itertools import product

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from facesynth.flow.fields import pixel_grid, warped
from facesynth.flow.splatting import inverted, splatted


@given(st.integers(0, 10**6))
def test_each_value_is_shared_among_the_pixels_about_its_landing_place(seed):
    rng = np.random.default_rng(seed)
    values, field = (rng.normal(0, 2, (5, 6, n)).astype(np.float32) for n in (3, 2))
    expected = np.zeros_like(values)
    for y, x, row, column in product(range(5), range(6), repeat=2):
        off = np.abs(field[y, x] + (x - column, y - row))
        expected[row, column] += np.prod(np.maximum(1 - off, 0)) * values[y, x]
    np.testing.assert_allclose(splatted(values, field), expected, atol=1e-4)


def test_the_inverse_leads_back():
    field = 4 * np.sin(pixel_grid(60, 80)[..., ::-1] / 12)
    back = inverted(field)
    assert np.abs(back + warped(field, back))[8:-8, 8:-8].max() < 0.1


def test_where_pixels_meet_the_one_with_priority_is_in_front_and_holes_are_filled():
    field, priority = np.zeros((20, 60, 2), np.float32), np.full((20, 60), 0.01, np.float32)
    field[:, 10:30, 0], priority[:, 10:30] = 8, 1
    back = inverted(field, priority)[..., 0]
    np.testing.assert_allclose(back[:, 18:38], -8, atol=0.1)
    assert ((back[:, 10:18] > -8) & (back[:, 10:18] < 0)).all()
