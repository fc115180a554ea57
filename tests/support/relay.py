"""Stands between a page and its table's socket, to make the line slow or dead."""

import json


class Relay:
    def __init__(self, page):
        self.held = []
        self.rewrite = lambda html: html
        self._holding = False
        self._lines = []
        page.route_web_socket("**/socket", self._connect)

    def _connect(self, page_end):
        server_end = page_end.connect_to_server()
        self._lines.append((page_end, server_end))
        page_end.on_message(lambda message: self._pass_on(server_end, message))
        server_end.on_message(lambda html: self._pass_on(page_end, self.rewrite(html)))

    def _pass_on(self, end, message):
        if self._holding:
            self.held.append((end, message))
        else:
            end.send(message)

    @property
    def held_moves(self):
        sent = [json.loads(message) for _, message in self.held if message.startswith("{")]
        return [fields for fields in sent if fields["do"] == "move"]

    def hold(self):
        """Stop everything, both ways, without closing anything."""
        self._holding = True

    def release(self):
        held, self.held, self._holding = self.held, [], False
        for end, message in held:
            end.send(message)

    def lose(self):
        """Forget what was held, and let later messages through."""
        self.held, self._holding = [], False

    def tell_page(self, html):
        self._lines[-1][0].send(html)

    def close(self, code):
        self._lines[-1][0].close(code=code)
