# A Fn::If whose branches are lists, as an item of a list. Without the macro, ECS is handed a list
# inside a list and the stack rolls back. The conditions stay in the expansion, so an update may
# change Framework or Stage freely.
Transform: ListExtensions
Description: A Fargate task that migrates a database

Parameters:
  Image:
    Type: String
    Default: public.ecr.aws/docker/library/ruby:3.4
  Framework:
    Type: String
    AllowedValues: [rails, django]
    Default: rails
  Stage:
    Type: String
    AllowedValues: [dev, prod]
    Default: dev

Conditions:
  IsRails: !Equals [!Ref Framework, rails]
  IsDev: !Equals [!Ref Stage, dev]

Resources:
  Migration:
    Type: AWS::ECS::TaskDefinition
    Properties:
      RequiresCompatibilities: [FARGATE]
      NetworkMode: awsvpc
      Cpu: "256"
      Memory: "512"
      ContainerDefinitions:
        - Name: migrate
          Image: !Ref Image
          Command:
            - timeout
            - 15m
            - !If
              - IsRails
              - [bundle, exec, rails, "db:migrate"]
              - [python, manage.py, migrate]
          Environment:
            - {Name: STAGE, Value: !Ref Stage}
            # Two more variables, or none.
            - !If
              - IsDev
              - - {Name: LOG_LEVEL, Value: debug}
                - {Name: LOG_SQL, Value: "1"}
              - []
