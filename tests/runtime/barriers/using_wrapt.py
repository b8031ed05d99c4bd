import wrapt

from scenario import refused, shown


@refused(proxy=lambda proxy: proxy, length=len)
def with_an_unforced_proxy(look):
    settings = ["early"]
    proxy = wrapt.LazyObjectProxy(lambda: list(settings))
    look(proxy)
    settings.append("late")
    return list(proxy.__wrapped__)


@shown(proxy=str, length=len)
def with_a_forced_proxy(look):
    proxy = wrapt.LazyObjectProxy(list)
    proxy.append("item")
    look(proxy)
    return len(proxy)
