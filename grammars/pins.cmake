# The source archives that tree-sitter's makers publish on PyPI: package, version, SHA-256.
set(PIN_library tree-sitter 0.26.0
  b40c219edccc4564530c96f8f1556f6202b37cda964d1cbd7bd2b7e68b40a245)
set(PIN_parser tree-sitter-python 0.25.0
  b13e090f725f5b9c86aa455a268553c65cadf325471ad5b65cd29cac8a1a68ac)

# The archive of 0.25.0 lacks scanner.c. That of 0.23.6 does the same job, except that it does not
# know the `t` string prefix, which analyzer/syntax rewrites to `f`.
set(PIN_scanner tree-sitter-python 0.23.6
  354bfa0a2f9217431764a631516f85173e9711af2c13dbd796a8815acfe505d9)
