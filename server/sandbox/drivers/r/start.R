# Runs one script. The request is one line of R that builds a list.
local(envir = new.env(parent = as.environment("package:stats")), {
  # Compiling the driver would take longer than running it.
  compiling <- compiler::enableJIT(0)
  arguments <- commandArgs(trailingOnly = TRUE)
  put <- function(name, text) cat(text, file = file.path(arguments[1], name))
  for (part in c("state.R", "plots.R")) sys.source(file.path(arguments[3], part), environment())

  channel <- pipe("cat <&3", encoding = "UTF-8")
  request <- eval(parse(text = readLines(channel, warn = FALSE), keep.source = FALSE))
  close(channel)
  if (is.null(request)) quit("no")

  fail <- function(message, line = NULL, part = "script") {
    if (part != "script") message <- paste0("In the ", part, ": ", message)
    else if (length(line)) put("line", line)
    put("error", message)
    cat("Error: ", message, "\n", sep = "", file = stderr())
    close_plots()
    quit("no", status = 1)
  }

  finish <- function(save = "no", status = 0, ...) {
    if (status == 0 && !is.null(request$state)) {
      tryCatch(put("cache", write_state(get("state", globalenv()))), error = function(error) fail(conditionMessage(error)))
    }
    close_plots()
    quit("no", status = status)
  }

  run <- function(code, part) {
    source <- srcfilecopy(part, code)
    statements <- tryCatch(parse(text = code, srcfile = source, keep.source = TRUE), error = function(error) {
      found <- regmatches(conditionMessage(error), regexec(":([0-9]+):[0-9]+: ([^\n]*)", conditionMessage(error)))[[1]]
      if (length(found)) fail(found[3], found[2], part) else fail(conditionMessage(error), NULL, part)
    })
    for (index in seq_along(statements)) {
      line <- attr(statements, "srcref")[[index]][1]
      withCallingHandlers(
        {
          if (prints_text(statements[[index]])) {
            if (plots$opened) send_open_plot(statements[-seq_len(index)])
          } else if (request$rich && any(c("for", "while", "repeat") %in% all.names(statements[[index]]))) {
            statements[[index]] <- with_plots_first(statements[[index]], statements[-seq_len(index)])
          }
          result <- withVisible(eval(statements[[index]], globalenv()))
          if (plots$opened && result$visible && !inherits(result$value, c("ggplot", "trellis"))) {
            send_finished_plots()
            send_open_plot(statements[-seq_len(index)])
          }
          if (result$visible) print(result$value)
        },
        error = function(error) {
          for (place in lapply(sys.calls(), attr, "srcref")) {
            if (identical(attr(place, "srcfile"), source)) line <- place[1]
          }
          fail(conditionMessage(error), line, part)
        },
        warning = function(warning) {
          if (getOption("warn") != 1 || !identical(conditionCall(warning), quote(eval(statements[[index]], globalenv())))) return()
          message("Warning: ", conditionMessage(warning))
          tryInvokeRestart("muffleWarning")
        }
      )
      send_finished_plots()
    }
  }

  options(warn = 1)
  if (length(request$env)) do.call(Sys.setenv, request$env)
  attached <- attach(list(quit = finish, q = finish), name = "damogran", warn.conflicts = FALSE)
  # Many scripts start with rm(list = ls()), which leaves the attached copy.
  provide <- function(name, value) for (place in list(globalenv(), attached)) assign(name, value, place)
  if (request$rich) options(device = open_plot)
  if (!is.null(request$params)) provide("params", request$params)
  if (!is.null(request$state)) {
    tryCatch(provide("state", read_state(request$state$cache)), error = function(error) fail(conditionMessage(error)))
    run(request$state$header, "state header")
  }
  compiler::enableJIT(compiling)
  run(request$code, "script")
  compiler::enableJIT(0)
  if (!is.null(request$state)) run(request$state$footer, "state footer")
  finish()
})
