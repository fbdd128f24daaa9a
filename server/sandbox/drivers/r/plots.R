# Plots that go to no device of the script's own become rich results, a page at a time.

plots <- new.env()
plots$opened <- 0
plots$sent <- character()

open_plot <- function(...) {
  plots$opened <- plots$opened + 1
  pages <- file.path(arguments[1], sprintf("plot-%04d-%%04d.png", plots$opened))
  png(pages, width = 840, height = 600, res = 120)
}

send_finished_plots <- function() {
  if (!plots$opened) return()
  for (name in setdiff(list.files(arguments[1], "^plot-"), plots$sent)) {
    # A page is written only when the next one begins or its device closes.
    if (!isTRUE(file.size(file.path(arguments[1], name)) > 0)) next
    plots$sent <- c(plots$sent, name)
    # Not cat(), whose output the script may have diverted with sink().
    output <- file("/dev/stdout", "ab", raw = TRUE)
    writeLines(sprintf('%s{"type":"result","mime":"image/png","file":"%s"}', arguments[2], name), output)
    close(output)
  }
}

close_plots <- function() {
  graphics.off()
  send_finished_plots()
}
