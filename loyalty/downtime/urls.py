from django.urls import path

from campaign.core.access import by_role, for_members

from .views import desk, payroll, projects, reports, requests, treasure

app_name = "downtime"
urlpatterns = [
    path("week/", by_role(gm=desk.preview, player=requests.prepare), name="week"),
    path("week/orders/", for_members(requests.prepare), name="orders"),
    path("week/orders/<uuid:contract_id>/", requests.order, name="order"),
    path("week/wanted/<uuid:character_id>/", requests.wanted, name="wanted"),
    path("week/payroll/", payroll.payroll, name="payroll"),
    path("week/treasure/", treasure.treasure, name="treasure"),
    path("week/projects/new/", projects.project, name="add-project"),
    path("week/projects/<uuid:project_id>/", projects.project, name="project"),
    path("week/reports/", reports.archive, name="reports"),
    path("week/reports/<uuid:report_id>/", reports.report, name="report"),
    path("week/reports/<uuid:report_id>/revise/", reports.revise, name="revise"),
    path("week/reports/<uuid:report_id>/release/", reports.release, name="release"),
    path("week/rule/", desk.rule, name="rule"),
    path("week/choose/", desk.choose, name="choose"),
    path("week/commit/", desk.commit, name="commit"),
]
