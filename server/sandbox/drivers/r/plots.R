# Plots that go to no device of the script's own become rich results, a page at a time.

plots <- new.env()
plots$opened <- 0
plots$sent <- character()

open_png <- function(path) png(path, width = 840, height = 600, res = 120)

open_plot <- function(...) {
  plots$opened <- plots$opened + 1
  open_png(file.path(arguments[1], sprintf("plot-%04d-%%04d.png", plots$opened)))
  dev.control("enable")
  plots$device <- .Device
}

send_plot <- function(name) {
  # Not cat(), whose output the script may have diverted with sink().
  output <- file("/dev/stdout", "ab", raw = TRUE)
  writeLines(sprintf('%s{"type":"result","mime":"image/png","file":"%s"}', arguments[2], name), output)
  close(output)
}

digest_of <- function(name) unname(tools::md5sum(file.path(arguments[1], name)))

send_finished_plots <- function() {
  if (!plots$opened) return()
  for (name in setdiff(list.files(arguments[1], "^plot-"), plots$sent)) {
    # A page is written only when the next one begins or its device closes.
    if (!isTRUE(file.size(file.path(arguments[1], name)) > 0)) next
    plots$sent <- c(plots$sent, name)
    if (is.null(plots$copy) || plots$copy$digest != digest_of(name)) send_plot(name)
    plots$copy <- NULL
  }
}

additions <- c(
  "abline", "arrows", "axis", "box", "curve", "legend", "lines", "mtext", "points", "polygon", "qqline",
  "rect", "rug", "segments", "text", "title"
)

adds_to_plot <- function(statements) {
  names <- all.names(statements)
  names[names %in% c(additions, "plot", getNamespaceExports("graphics"))][1] %in% additions
}

prints_text <- function(statement) {
  is.call(statement) && deparse(statement[[1]])[1] %in% c("cat", "message", "print", "str", "writeLines")
}

# Text would overtake the open page, which R cannot know to be finished. So a copy goes ahead of the text, and the
# page itself follows only if it turns out different. `later` are the statements that have yet to run.
send_open_plot <- function(later) {
  if (!identical(.Device, plots$device) || !par("page") || adds_to_plot(later)) return()
  steps <- length(recordPlot()[[1]])
  if (!steps || identical(steps, plots$copy$steps)) return()
  name <- basename(tempfile("copy-", fileext = ".png"))
  device <- dev.cur()
  dev.copy(open_png, file.path(arguments[1], name))
  dev.off()
  dev.set(device)
  # Settings alone, such as those of par(), draw no page.
  if (!file.exists(file.path(arguments[1], name))) return()
  digest <- digest_of(name)
  if (!identical(digest, plots$copy$digest)) send_plot(name)
  plots$copy <- list(steps = steps, digest = digest)
}

# A loop that prints much must not look at the same plot each time.
for (hook in c("plot.new", "grid.newpage")) setHook(hook, function() plots$begun <- TRUE)

send_begun_plots <- function() {
  if (!isTRUE(plots$begun) || !plots$opened) return()
  plots$begun <- FALSE
  send_finished_plots()
  send_open_plot(expression())
}

# The loop or branch, with the plots so far going ahead of each statement in it that prints. `later` is what may run
# after the statement, and `place` is its srcref, which an error's line is read from.
with_plots_first <- function(statement, later, place = NULL) {
  if (!is.call(statement) || !is.name(statement[[1]])) return(statement)
  if (prints_text(statement)) {
    if (adds_to_plot(later)) return(statement)
    both <- call("{", as.call(list(send_begun_plots)), statement)
    return(structure(both, srcref = if (!is.null(place)) rep(list(place), 3)))
  }
  head <- as.character(statement[[1]])
  size <- length(statement)
  bodies <- switch(head, "{" = seq_len(size)[-1], "if" = seq_len(size)[-(1:2)], "for" = , "while" = , "repeat" = size)
  for (index in bodies) {
    if (!is.call(statement[[index]])) next
    ahead <- switch(head, "{" = as.list(statement)[-seq_len(index)], "if" = NULL, list(statement[[index]]))
    if (head == "{") place <- attr(statement, "srcref")[[index]]
    statement[[index]] <- with_plots_first(statement[[index]], as.expression(c(ahead, later)), place)
  }
  statement
}

close_plots <- function() {
  graphics.off()
  send_finished_plots()
}
