Transform: ListExtensions
Locals:
  Services:
    orders: {Port: 8080, Path: /ping}
    search: {Prot: 9200, Path: /health}
Resources:
  Target:
    Map: {service: !Ref Services}
    Type: AWS::ElasticLoadBalancingV2::TargetGroup
    Properties:
      Port: !GetAtt service.Port
