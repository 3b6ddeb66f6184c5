local init, file, dead_field = unpack(arg)
dofile(init)
vim.cmd("filetype on")
vim.cmd.edit(file)

local function wait_for(what, condition)
  assert(vim.wait(60000, condition), "gave up waiting for " .. what)
end

local function removed_flags()
  return vim.tbl_filter(function(found) return found.code == "kubernetes/removed-flag" end, vim.diagnostic.get(0))
end

local function ask(method)
  local client = vim.lsp.get_clients({ name = "cluster_yaml" })[1]
  return client:request_sync(method, vim.lsp.util.make_position_params(0, "utf-16"), 60000, 0).result
end

wait_for("the diagnostic", function() return #removed_flags() == 1 end)
vim.fn.search(dead_field)
assert(ask("textDocument/hover").contents.value:find(dead_field, 1, true))
assert(vim.iter(ask("textDocument/completion")):any(function(item) return item.label == "auditLogPath" end))
assert(ask("textDocument/codeLens")[1].command.title:find("^1%.33: %d blockers"))

vim.lsp.buf.code_action({ apply = true, filter = function(action) return action.isPreferred end })
wait_for("the fix", function() return #removed_flags() == 0 end)
vim.cmd("silent write")
