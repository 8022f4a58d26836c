# ranger's forest. Usage: Rscript ranger.R PROBLEM
library(ranger)

path <- function(name) file.path(commandArgs(trailingOnly = TRUE)[1], name)
read_values <- function(name) readBin(path(name), "double", file.size(path(name)) / 8)

labels <- factor(as.integer(readBin(path("train.labels"), "raw", file.size(path("train.labels")))))
train <- matrix(read_values("train.values"), nrow = length(labels))
test <- matrix(read_values("test.values"), ncol = ncol(train))
colnames(train) <- colnames(test) <- paste0("c", seq_len(ncol(train)))

classify <- function(rows, queries, trees, seed) {
  forest <- ranger(x = rows, y = labels, num.trees = trees, mtry = floor(log2(ncol(rows))) + 1,
                   min.node.size = 1, oob.error = FALSE, num.threads = 1, seed = seed,
                   verbose = FALSE)
  predict(forest, queries, num.threads = 1, seed = seed, verbose = FALSE)$predictions
}

invisible(classify(train, test, 1, 1))
subsets <- strsplit(readLines(path("subsets")), " ")
for (seed in seq_along(subsets)) {
  subset <- as.integer(subsets[[seed]]) + 1
  rows <- train[, subset, drop = FALSE]
  queries <- test[, subset, drop = FALSE]
  start <- Sys.time()
  predicted <- classify(rows, queries, 100, seed)
  cat(as.numeric(Sys.time() - start, units = "secs"), as.character(predicted), "\n")
}
