# State is plain JSON wherever that gives the same value back. Other data, such as dates, factors and
# data frames, is serialised under the key "$r". So is a number that needs more than jsonlite's 15 digits.

from_json <- function(text) jsonlite::parse_json(text, simplifyVector = TRUE, simplifyDataFrame = FALSE)

read_state <- function(cache) {
  if (!requireNamespace("jsonlite", quietly = TRUE)) {
    stop("State in R needs the jsonlite package. Install it with: sudo apt-get install r-cran-jsonlite")
  }
  if (is.null(cache) || !nzchar(cache)) return(list())
  lapply(from_json(cache), function(value) {
    if (is.list(value) && identical(names(value), "$r")) unserialize(jsonlite::base64_dec(value[[1]])) else value
  })
}

is_data <- function(value) is.null(value) || is.atomic(value) || (is.list(value) && all(vapply(unclass(value), is_data, NA)))

write_value <- function(value, key) {
  if (!is_data(value)) stop("state$", key, " is a ", class(value)[1], ". State keeps only data, such as vectors and lists.")
  plain <- tryCatch(
    jsonlite::toJSON(value, auto_unbox = TRUE, digits = NA, always_decimal = TRUE, null = "null"),
    error = function(error) "null"
  )
  if (identical(from_json(plain), value)) return(plain)
  jsonlite::toJSON(list("$r" = jsonlite::base64_enc(serialize(value, NULL))), auto_unbox = TRUE)
}

write_state <- function(state) {
  if (!is.list(state) || sum(nzchar(names(state))) != length(state)) stop("state must stay a list with a name for each value.")
  if (!length(state)) return("{}")
  values <- Map(write_value, state, names(state))
  jsonlite::toJSON(lapply(values, structure, class = "json"), json_verbatim = TRUE)
}
