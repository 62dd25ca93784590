-- Does in Neovim what a user would, in queues.yaml, and prints what Neovim then shows, as JSON.

local function eventually(what, read)
  local found
  assert(vim.wait(60000, function()
    found = read()
    return #found > 0
  end), "Neovim never showed " .. what)
  return found
end

local function lines(buffer)
  return vim.api.nvim_buf_get_lines(buffer, 0, -1, false)
end

local function session()
  local source, shown = vim.api.nvim_get_current_buf(), {}

  shown.hints = eventually("an inlay hint", function()
    return vim.tbl_map(function(hint) return hint.inlay_hint.label end, vim.lsp.inlay_hint.get({ bufnr = source }))
  end)

  vim.fn.search("job\\.Timeout")
  vim.cmd.normal("K")
  shown.hover = eventually("a hover", function()
    local window = vim.b[source].lsp_floating_preview
    return window and lines(vim.api.nvim_win_get_buf(window)) or {}
  end)

  vim.cmd.CfnListsPreview()
  shown.preview = lines(0)
  vim.cmd.close()

  vim.cmd("%s/Ref Jobs/Ref Jbos/")
  shown.errors = eventually("an error", function()
    local errors = vim.diagnostic.get(source, { severity = vim.diagnostic.severity.ERROR })
    return vim.tbl_map(function(error) return { line = error.lnum + 1, message = error.message } end, errors)
  end)
  return shown
end

local is_done, result = pcall(session)
io.stdout:write(is_done and vim.json.encode(result) or result)
vim.cmd(is_done and "quitall!" or "cquit!")
