"""Serves a site whose page /N fails with the Nth value of a kit: web.py django|mail|werkzeug KIT.

It prints its port first.
"""

import sys
from wsgiref.simple_server import make_server

import show
import values


def load_kit():
    if sys.argv[2] == "errors":
        return [make() for make, _ in values.ERRORS]
    return list(show.kit(sys.argv[2]))


def fail_with(index):
    if sys.argv[2] != "errors":
        show.fail(KIT[index])
    try:
        raise KIT[index]
    except Exception as error:
        raise values.ERRORS[index][0]() from error


def django_site(*, debug):
    from django.conf import settings
    from django.core.wsgi import get_wsgi_application
    from django.urls import path

    def view(request, index):
        request.META["extra"] = settings.EXTRA = [KIT[index]]
        fail_with(index)

    settings.configure(
        ADMINS=[("Admin", "admin@example.invalid")],
        ALLOWED_HOSTS=["127.0.0.1"],
        DATABASES={"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": ":memory:"}},
        DEBUG=debug,
        EMAIL_BACKEND="django.core.mail.backends.filebased.EmailBackend",
        EMAIL_FILE_PATH="mail",
        ROOT_URLCONF=__name__,
        SECRET_KEY="for tests",
    )
    globals()["urlpatterns"] = [path("<int:index>", view)]
    return get_wsgi_application()


def werkzeug_site():
    from werkzeug.debug import DebuggedApplication

    def application(environ, start_response):
        fail_with(int(environ["PATH_INFO"][1:]))

    return DebuggedApplication(application, evalex=True, pin_security=False)


if __name__ == "__main__":
    kind = sys.argv[1]
    site = werkzeug_site() if kind == "werkzeug" else django_site(debug=kind == "django")
    KIT = load_kit()
    server = make_server("127.0.0.1", 0, site)
    print(server.server_port, flush=True)
    server.serve_forever()
