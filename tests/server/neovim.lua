-- Edits m.py as a user would, and prints what it saw as JSON. Its argument is the user's set-up.
dofile(arg[1])
vim.cmd("filetype on | edit m.py")

local function wait_until(is_done)
  assert(vim.wait(100000, is_done, 10), "timed out")
end

local function wait_for_diagnostics(count)
  wait_until(function() return #vim.diagnostic.get(0) == count end)
end

local function apply(title)
  vim.api.nvim_win_set_cursor(0, { 1, 8 })
  vim.lsp.buf.code_action({
    apply = true,
    filter = function(action) return vim.startswith(action.title, title) end,
  })
  wait_for_diagnostics(0)
  return table.concat(vim.api.nvim_buf_get_lines(0, 0, -1, true), "\n") .. "\n"
end

local seen = {}
wait_for_diagnostics(1)
local found = vim.diagnostic.get(0)[1]
seen.code = found.code
seen.marked = vim.api.nvim_buf_get_text(0, found.lnum, found.col, found.end_lnum, found.end_col, {})

vim.api.nvim_win_set_cursor(0, { 1, 8 })
vim.lsp.buf.hover()
wait_until(function() return vim.b.lsp_floating_preview ~= nil end)
local page = vim.api.nvim_win_get_buf(vim.b.lsp_floating_preview)
seen.hover = vim.api.nvim_buf_get_lines(page, 0, 1, true)[1]

seen.fixed = apply("Refuse")
vim.cmd("silent 6,7delete")
wait_for_diagnostics(1)
seen.ignored = apply("Ignore")
io.stdout:write(vim.json.encode(seen))
