reprlint_library(server SOURCES checker.cc frames.cc inbox.cc protocol.cc server.cc
  USES reprlint_fix reprlint_json)
reprlint_test(server SOURCES server/frames_test.cc USES reprlint_server)
