__all__ = ["Proxy"]


class Proxy:  # RL101
    def __getattr__(self, name):
        return getattr(self._target, name)


class Hidden(Proxy):  # RL101
    pass
