package io.riskdiag.job.source.stream;

import org.jspecify.annotations.Nullable;

/**
 * How far one partition has been read.
 *
 * @param next absent if reading is to begin at the partition's start
 */
public record Bookmark(String partition, @Nullable Position next) {}
