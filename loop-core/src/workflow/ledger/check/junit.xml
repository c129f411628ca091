<?xml version="1.0" encoding="UTF-8"?>
{% set others = check.blockers | rejectattr("code", "in", ["failed", "inconclusive", "uncovered", "shard"]) | list %}
{% set failed = check.requirements | selectattr("state", "eq", "failed") | list | length %}
{% set errors = requirements | length - passed - failed %}
{% set extra = 1 if others else 0 %}
<testsuites name="loop check" tests="{{ requirements | length + extra }}" failures="{{ failed + extra }}" errors="{{ errors }}" time="{{ check.duration_s or 0 }}">
  <testsuite name="requirements" tests="{{ requirements | length + extra }}" failures="{{ failed + extra }}" errors="{{ errors }}" skipped="0" time="{{ check.duration_s or 0 }}" timestamp="{{ check.started_at }}">
    <properties>
      <property name="run_id" value="{{ check.run_id }}"/>
      <property name="source_version" value="{{ check.source_version }}"/>
      <property name="ledger_version" value="{{ check.ledger_version }}"/>
      {% if check.url %}
      <property name="url" value="{{ check.url }}"/>
      {% endif %}
    </properties>
    {% for row in requirements %}
    {% set it = row.it %}
    <testcase classname="loop.{{ it.id }}" name="{{ it.id }}: {{ it.text }}" time="{{ it.recording.duration_s if it.recording else 0 }}">
      {% if it.state != "passed" %}
      {% set tag = "failure" if it.state == "failed" else "error" %}
      <{{ tag }} type="{{ it.cause or it.state }}" message="{{ "may be flaky: " if it.flaky else "" }}{{ row.reason }}">{{ row.label }}
        {% for note in it.notes %}
{{ note }}
        {% endfor %}
        {% for issue in it.issues %}
{{ issue.message }}
  expected: {{ issue.expected }}
  observed: {{ issue.observed }}
        {% endfor %}
        {% if it.related_files %}
Related files: {{ it.related_files | join(", ") }}
        {% endif %}
        {% for line in it.reproduction %}
{{ loop.index }}. {{ line }}
        {% endfor %}
      </{{ tag }}>
      <system-out>
        {% for issue in it.issues if issue.screenshot %}
[[ATTACHMENT|{{ issue.screenshot }}]]
        {% endfor %}
      </system-out>
      {% elif it.flaky or it.repeats %}
      <system-out>{{ row.label }}
        {% for note in it.notes %}
{{ note }}
        {% endfor %}
      </system-out>
      {% endif %}
    </testcase>
    {% endfor %}
    {% if others %}
    <testcase classname="loop" name="the check is accepted" time="0">
      <failure type="{{ others[0].code }}" message="{{ others[0].message }}">
        {% for blocker in others %}
{{ blocker.message }}
        {% endfor %}
      </failure>
    </testcase>
    {% endif %}
  </testsuite>
</testsuites>
