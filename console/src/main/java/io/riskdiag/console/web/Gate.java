package io.riskdiag.console.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.javalin.http.Context;
import io.javalin.http.ForbiddenResponse;
import io.javalin.http.Handler;
import io.javalin.http.UnauthorizedResponse;
import io.javalin.security.BasicAuthCredentials;
import java.security.MessageDigest;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Lets a request in if it has the token. With no token, the console is on loopback, and the request
 * must be addressed to it: another site's name that resolves to this machine is not.
 */
record Gate(@Nullable String token) implements Handler {
  private static final Pattern LOOPBACK =
      Pattern.compile("(?i)(localhost|127(\\.\\d{1,3}){3}|\\[::1])(:\\d+)?");

  @Override
  public void handle(Context request) {
    request.header(
        "Content-Security-Policy",
        "default-src 'self'; frame-ancestors 'none'; base-uri 'none'; form-action 'none'");
    request
        .header("X-Content-Type-Options", "nosniff")
        .header("Referrer-Policy", "no-referrer")
        .header("Cache-Control", "no-store");
    if (token == null) {
      if (!LOOPBACK.matcher(String.valueOf(request.header("Host"))).matches()) {
        throw new ForbiddenResponse("the console answers only to localhost, unless it has a token");
      }
    } else if (!MessageDigest.isEqual(token.getBytes(UTF_8), offered(request).getBytes(UTF_8))) {
      request.header("WWW-Authenticate", "Basic realm=\"riskdiag\", charset=\"UTF-8\"");
      throw new UnauthorizedResponse(
          "give the token as a bearer token, or as the password of any user name");
    }
  }

  private static String offered(Context request) {
    try {
      BasicAuthCredentials login = request.basicAuthCredentials();
      return login != null
          ? login.getPassword()
          : String.valueOf(request.header("Authorization")).replaceFirst("(?i)^Bearer +", "");
    } catch (RuntimeException malformed) {
      return "";
    }
  }

  @Override
  public String toString() {
    return "Gate";
  }
}
