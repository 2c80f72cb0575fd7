# One image for the five services. From the project's root: docker build -f deploy/Dockerfile -t millrace .
# The first base needs Maven and a JDK, and the second a Java runtime, bash and useradd; Java is 17 or later.
ARG BUILD_BASE=docker.io/library/maven:3.9-eclipse-temurin-17
ARG RUNTIME_BASE=docker.io/library/eclipse-temurin:17-jre

FROM ${BUILD_BASE} AS build
ARG MAVEN_OPTS
WORKDIR /source
COPY . .
RUN --mount=type=cache,target=/root/.m2 \
    mvn --batch-mode --quiet -Dquick -Dmaven.test.skip -pl '!system-tests,!benchmarks,!deploy' package \
    && deploy/assemble /opt/millrace

FROM ${RUNTIME_BASE}
RUN groupadd --gid 10001 millrace \
    && useradd --uid 10001 --gid 10001 --home-dir /tmp --no-create-home millrace \
    && install --directory --owner millrace /scratch
COPY --from=build /opt/millrace/services /opt/millrace/services
# In the plain C locale, Java can't name a file with an accent.
ENV LANG=C.UTF-8
WORKDIR /opt/millrace
USER 10001:10001
EXPOSE 8080
ENTRYPOINT ["java", "-Xms64m", "-XX:+UseSerialGC", "-XX:+ExitOnOutOfMemoryError", "-Dfile.encoding=UTF-8"]
CMD ["-Xmx512m", "-jar", "services/config-service/quarkus-run.jar"]
