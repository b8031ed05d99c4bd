"""A client of the Debug Adapter Protocol, which does what an editor does."""

import itertools
import json

GROUPS = ("special variables", "function variables", "class variables")


class Editor:
    """Attaches to a program or launches it, and waits for it to stop."""

    def __init__(self, incoming, outgoing, configuration):
        self.incoming, self.outgoing = incoming, outgoing
        self.numbers = itertools.count(1)
        self.inbox = []
        self.ask("initialize", adapterID="python", supportsVariableType=True)
        self.send(configuration["request"], configuration)
        self.wait(event="initialized")
        self.ask("setExceptionBreakpoints", filters=["uncaught"])
        self.ask("configurationDone")
        self.thread = self.wait(event="stopped")["body"]["threadId"]
        self.frame = self.ask("stackTrace", threadId=self.thread)["stackFrames"][0]["id"]
        self.scope = self.ask("scopes", frameId=self.frame)["scopes"][0]
        self.locals = self.children(self.scope)

    def send(self, command, arguments):
        number = next(self.numbers)
        request = {"seq": number, "type": "request", "command": command, "arguments": arguments}
        body = json.dumps(request).encode()
        self.outgoing.write(b"Content-Length: %d\r\n\r\n%b" % (len(body), body))
        self.outgoing.flush()
        return number

    def wait(self, **fields):
        while True:
            for message in self.inbox:
                if all(message.get(key) == value for key, value in fields.items()):
                    return message
            header = self.incoming.readline()
            assert header, "the adapter closed the connection"
            self.incoming.readline()
            self.inbox.append(json.loads(self.incoming.read(int(header.split(b":")[1]))))

    def ask(self, command, **arguments):
        response = self.wait(request_seq=self.send(command, arguments))
        assert response["success"], response
        return response.get("body")

    def evaluate(self, expression, context):
        return self.ask("evaluate", expression=expression, context=context, frameId=self.frame)

    def children(self, parent):
        body = self.ask("variables", variablesReference=parent["variablesReference"])
        return {each["name"]: each for each in body["variables"] if each["name"] not in GROUPS}

    def items(self, name):
        return [item for key, item in self.children(self.locals[name]).items() if key.isdigit()]

    def click(self, variable):
        """What takes the place of a lazy variable."""
        assert is_lazy(variable), variable
        (result,) = self.children(variable).values()
        return result


def is_lazy(variable):
    return variable.get("presentationHint", {}).get("lazy", False)
