import numpy as np


def l2_penalty__norm(w, l2):
    return 0.5 * l2 * np.linalg.norm(w) ** 2, w * l2


def l2_penalty__loop(w, l2):
    return [sum(l2 * weight * weight / 2 for weight in w.flat), (l2 * w).tolist()]
